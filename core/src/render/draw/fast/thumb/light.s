@ Adds one lamp to the strips of one face in one tile.
@
@ r0  the distance across            r4   the rest of the squared distance, less the lamp's reach
@ r1  the cell's sum                 r7   the dark mask, at the end of the cells
@ r2  minus the cells left           r12  the step in r0 from cell to cell
@ r3  the end of the table of light

.set L_ACROSS, 0; .set L_STRIP, 4; .set L_DOWN, 8; .set L_DARK, 12; .set L_ACROSS_STEP, 16
.set L_DOWN_STEP, 20; .set L_LAST_STRIP, 24; .set L_FIRST, 28; .set L_END, 32; .set L_TO_COVER, 36
.set L_HEIGHT, 40; .set L_STEP, 44; .set L_TABLE, 48; .set L_DETAILS, 52
.set L_FRAME, 60

@ The light at the cell, in r5.
.macro isolume_light
    asrs r5, r0, #12
    muls r5, r5, r5
    adds r5, r5, r4
    bcs .Llight_outside
    asrs r5, r5, #16
    lsls r5, r5, #2
    ldr r5, [r3, r5]
.endm

    push {{r4-r7, lr}}
    sub sp, #L_FRAME
    mov r1, sp
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    mov r12, r7
    ldm r0!, {{r3, r5}}
    stm r1!, {{r3, r5}}
    mov r6, sp
    ldm r6!, {{r0, r1, r5, r7}}
    b .Llight_strip

.Llight_next_strip:
    pop {{r0, r1, r5, r7}}
    mov r6, sp
    ldm r6, {{r2, r4, r6}}
    cmp r1, r6
    beq .Llight_done
    adds r0, r0, r2
    adds r5, r5, r4
    ldr r6, ={STRIP_SIZE}
    adds r1, r1, r6
    adds r7, #{CELLS}
    push {{r0, r1, r5, r7}}

.Llight_strip:
    asrs r5, r5, #12
    muls r5, r5, r5
    ldr r6, [sp, #L_HEIGHT]
    adds r4, r5, r6
    bcs .Llight_next_strip
    ldr r6, ={EXTENT}
    adds r6, r6, r1
    ldrb r2, [r6]
    ldrb r6, [r6, #1]
    ldr r5, [sp, #L_FIRST]
    cmp r2, r5
    bge 1f
    movs r2, r5
1:  ldr r5, [sp, #L_END]
    cmp r6, r5
    ble 2f
    movs r6, r5
2:  lsls r5, r2, #2
    adds r1, r1, r5
    mov r5, r12
    muls r5, r2, r5
    adds r0, r0, r5
    adds r7, r7, r6
    subs r2, r2, r6
    bge .Llight_next_strip

.Llight_cell:
    ldrb r6, [r7, r2]
.Llight_loaded:
    cmp r6, #0
    bne .Llight_shadowed
    isolume_light
.Llight_add:
    ldr r6, [r1]
    adds r6, r6, r5
    stm r1!, {{r6}}
    add r0, r12
    adds r2, #1
    bne .Llight_cell
    b .Llight_next_strip

    @ What changes from strip to strip is off the stack already.
.Llight_done:
    add sp, #L_FRAME - L_ACROSS_STEP
    pop {{r4-r7, pc}}

    @ Past the lamp's middle, the rest of the strip is further still.
.Llight_outside:
    cmp r0, #0
    bge .Llight_next_strip
    b .Llight_skip

.Llight_shadowed:
    cmp r6, #255
    bne .Llight_edge
.Llight_skip:
    adds r1, #4
    add r0, r12
    adds r2, #1
    beq .Llight_next_strip
    ldrb r6, [r7, r2]
    cmp r6, #255
    bne .Llight_loaded
    @ A second dark cell is likely to start a long run, so only its length is counted.
    movs r5, r2
1:  adds r2, #1
    beq .Llight_next_strip
    ldrb r6, [r7, r2]
    cmp r6, #255
    beq 1b
    subs r5, r2, r5
    lsls r6, r5, #2
    adds r1, r1, r6
    mov r6, r12
    muls r5, r6, r5
    adds r0, r0, r5
    b .Llight_cell

    @ The pixels in r6 are dark. This borrows r3.
.Llight_edge:
    isolume_light
    ldr r3, [sp, #L_TO_COVER]
    adds r3, r3, r7
    ldrb r3, [r3, r2]
    ands r6, r3
    beq 2f
    eors r3, r6
    beq 1f
    ldr r6, [r1]
    cmp r6, #0
    bmi 3f
    mov lr, r3
    ldr r3, ={UNEVEN}
    orrs r6, r3
    str r6, [r1]
    movs r6, #{EXTRAS} - 4
    adds r6, r6, r1
    str r5, [r6, #4]
    ldr r6, [sp, #L_STRIP]
    subs r5, r1, r6
    lsrs r5, r5, #2
    adds r5, r5, r6
    ldr r6, ={BRIGHTER}
    mov r3, lr
    strb r3, [r5, r6]
1:  ldr r3, [sp, #L_TABLE]
    b .Llight_skip
2:  ldr r3, [sp, #L_TABLE]
    b .Llight_add

    @ A second edge in one cell is rare enough to leave to Rust.
3:  mov r6, r12
    push {{r0-r2, r6}}
    ldr r0, [sp, #L_STRIP + 16]
    subs r1, r1, r0
    lsls r1, r1, #6
    orrs r1, r3
    movs r2, r5
    ldr r3, [sp, #L_DETAILS + 16]
    bl {add_to_uneven}
    pop {{r0-r2, r6}}
    mov r12, r6
    b 1b

.ltorg
.purgem isolume_light
