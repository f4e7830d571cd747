@ Shades the strips of one face in one tile.
@
@ r0, r1  the cell's upper and lower pixels     r8   the sum that r4 and r5 are for
@ r2      its texels                            r9   where this run of texels ends
@ r3      its sum                               r10, r11  the two shade tables
@ r4, r5  its two shade rows                    r12  minus the first threshold
@ r7      its cover                             lr   the first threshold less the second

.set S_STRIP, 0; .set S_COVER, 4; .set S_OUT, 8; .set S_STRIDE, 12; .set S_STRIPS, 16
.set S_TEXELS, 20; .set S_ROW, 24; .set S_COLUMN, 28; .set S_WIDTH, 32; .set S_SHIFT, 36
.set S_LENGTH, 40; .set S_MAP, 44; .set S_ROW_SIZE, 48; .set S_TABLES, 52; .set S_THRESHOLDS, 60
.set S_RUN_ROW, 68; .set S_LEFT, 72; .set S_SAVED, 76; .set S_BRIGHT, 80; .set S_BRIGHTER, 84
.set S_FRAME, 92

@ From a sum in r6 to its rows.
.macro isolume_rows
    add r6, r12
    movs r5, r6
    add r5, lr
    ldr r4, ={WHOLE_LEVELS}
    ands r6, r4
    ands r5, r4
    ldr r4, ={GATHER}
    muls r6, r4, r6
    muls r5, r4, r5
    lsrs r6, r6, #20
    lsrs r5, r5, #20
    ldr r4, [sp, #S_MAP]
    ldrb r5, [r4, r5]
    ldrb r4, [r4, r6]
    ldr r6, [sp, #S_ROW_SIZE]
    muls r4, r6, r4
    muls r5, r6, r5
    add r4, r10
    add r5, r11
.endm

@ Saturates r6, using r4 and r5.
.macro isolume_saturate
    lsrs r4, r6, #1
    orrs r4, r6
    ldr r5, =0x100 * {EACH}
    ands r4, r5
    lsrs r5, r4, #8
    subs r4, r4, r5
    orrs r6, r4
    ldr r5, =0xff * {EACH}
    ands r6, r5
.endm

@ One pixel; with `masked`, only if the next bit of r7 is set.
.macro isolume_pixel masked, texel, row, out
.if \masked
    lsrs r7, r7, #1
    bcc 9f
.endif
    ldrb r6, [r2, #\texel]
    ldrb r6, [\row, r6]
    strb r6, [\out, #\texel % 4]
9:
.endm

.macro isolume_cell masked
    isolume_pixel \masked, 0, r4, r0
    isolume_pixel \masked, 1, r5, r0
    isolume_pixel \masked, 2, r4, r0
    isolume_pixel \masked, 3, r5, r0
    isolume_pixel \masked, 4, r5, r1
    isolume_pixel \masked, 5, r4, r1
    isolume_pixel \masked, 6, r5, r1
    isolume_pixel \masked, 7, r4, r1
.endm

.macro isolume_advance
    adds r0, #4
    adds r1, #4
    adds r2, #8
    cmp r2, r9
.endm

    push {{r4-r7, lr}}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {{r4-r7}}
    sub sp, #S_FRAME
    mov lr, r1
    mov r1, sp
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r6}}
    stm r1!, {{r2-r6}}
    mov r10, r3
    mov r11, r4
    mov r12, r5
    ldr r3, [sp, #S_STRIP]
    ldr r7, [sp, #S_COVER]
    ldr r0, [sp, #S_OUT]
    ldr r5, [sp, #S_ROW]

.Lshade_strip:
    ldr r6, ={EXTENT}
    adds r6, r6, r3
    ldrb r4, [r6]
    ldrb r6, [r6, #1]
    subs r6, r6, r4
    ble .Lshade_empty_strip
    adds r7, r7, r4
    lsls r4, r4, #2
    adds r3, r3, r4
    adds r0, r0, r4
    ldr r2, [sp, #S_COLUMN]
    adds r2, r2, r4
    adds r2, r2, r4
    ldr r4, [sp, #S_WIDTH]
    subs r2, r2, r4
    bcc 2f
1:  ldr r1, [sp, #S_SHIFT]
    adds r5, r5, r1
    ldr r1, [sp, #S_LENGTH]
    cmp r5, r1
    bcc 3f
    subs r5, r5, r1
3:  subs r2, r2, r4
    bcs 1b
    @ r2 is now minus the bytes to the texture's right side, and r6 becomes the bytes to draw.
2:  str r5, [sp, #S_RUN_ROW]
    ldr r1, [sp, #S_TEXELS]
    adds r5, r5, r1
    adds r5, r5, r4
    lsls r6, r6, #3
    adds r6, r6, r2
    str r6, [sp, #S_LEFT]
    add r2, r5
    bgt 4f
    adds r5, r5, r6
4:  mov r9, r5
    ldr r1, [sp, #S_STRIDE]
    adds r1, r1, r0
    movs r6, #0
    mov r8, r6
    b .Lshade_cell

.Lshade_empty_strip:
    b .Lshade_next_strip

.Lshade_unusual:
    cmp r6, #0
    bmi .Lshade_whole_uneven
    isolume_saturate
    b .Lshade_lookup
.Lshade_whole_uneven:
    movs r4, #255
    b .Lshade_uneven

.Lshade_cell:
    ldrb r6, [r7]
    adds r7, #1
    cmp r6, #255
    bne .Lshade_partial
    ldm r3!, {{r6}}
    cmp r6, r8
    beq .Lshade_draw
    mov r8, r6
    ldr r5, ={UNUSUAL}
    tst r5, r6
    bne .Lshade_unusual
.Lshade_lookup:
    isolume_rows
.Lshade_draw:
    isolume_cell 0
.Lshade_next_cell:
    isolume_advance
    bne .Lshade_cell

.Lshade_next_run:
    ldr r6, [sp, #S_LEFT]
    cmp r6, #0
    ble .Lshade_next_strip
    ldr r2, [sp, #S_RUN_ROW]
    ldr r4, [sp, #S_SHIFT]
    adds r2, r2, r4
    ldr r4, [sp, #S_LENGTH]
    cmp r2, r4
    bcc 1f
    subs r2, r2, r4
1:  str r2, [sp, #S_RUN_ROW]
    ldr r4, [sp, #S_TEXELS]
    adds r2, r2, r4
    ldr r4, [sp, #S_WIDTH]
    subs r6, r6, r4
    str r6, [sp, #S_LEFT]
    bgt 2f
    adds r4, r4, r6
2:  adds r4, r4, r2
    mov r9, r4
    movs r6, #0
    mov r8, r6
    b .Lshade_cell

.Lshade_partial:
    cmp r6, #0
    bne .Lshade_some
    adds r3, #4
    isolume_advance
    bne .Lshade_cell
    b .Lshade_next_run

.Lshade_next_strip:
    ldr r6, [sp, #S_STRIPS]
    subs r6, #1
    beq .Lshade_done
    str r6, [sp, #S_STRIPS]
    ldr r3, [sp, #S_STRIP]
    ldr r7, [sp, #S_COVER]
    ldr r0, [sp, #S_OUT]
    ldr r6, ={STRIP_SIZE}
    adds r3, r3, r6
    adds r7, #{CELLS}
    ldr r6, [sp, #S_STRIDE]
    adds r0, r0, r6
    adds r0, r0, r6
    str r3, [sp, #S_STRIP]
    str r7, [sp, #S_COVER]
    str r0, [sp, #S_OUT]
    ldr r6, [sp, #S_THRESHOLDS + 4]
    mov r5, r12
    str r5, [sp, #S_THRESHOLDS + 4]
    mov r12, r6
    ldr r5, [sp, #S_ROW]
    ldr r6, [sp, #S_WIDTH]
    adds r5, r5, r6
    ldr r6, [sp, #S_LENGTH]
    cmp r5, r6
    bcc 1f
    movs r5, #0
1:  str r5, [sp, #S_ROW]
    b .Lshade_strip

.Lshade_done:
    add sp, #S_FRAME
    pop {{r4-r7}}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {{r4-r7, pc}}

    @ The pixels in r6 have one light, unless the sum says otherwise.
.Lshade_some:
    str r7, [sp, #S_SAVED]
    movs r7, r6
    ldm r3!, {{r6}}
    cmp r6, r8
    beq .Lshade_masked
.Lshade_some_lookup:
    mov r8, r6
    ldr r5, ={UNUSUAL}
    tst r5, r6
    bne .Lshade_some_unusual
1:  isolume_rows
.Lshade_masked:
    isolume_cell 1
    @ A ninth bit means that the cell's brighter pixels are still to come.
    lsrs r7, r7, #1
    bcs .Lshade_brighter
.Lshade_leave_cell:
    ldr r7, [sp, #S_SAVED]
    b .Lshade_next_cell
.Lshade_brighter:
    ldr r7, [sp, #S_BRIGHTER]
    ldr r6, [sp, #S_BRIGHT]
    b .Lshade_some_lookup

.Lshade_some_unusual:
    cmp r6, #0
    bmi 2f
    isolume_saturate
    b 1b
2:  movs r4, r7
    ldr r7, [sp, #S_SAVED]

    @ The sum in r6 is uneven, and r4 is the cover.
.Lshade_uneven:
    str r7, [sp, #S_SAVED]
    ldr r5, [sp, #S_COVER]
    subs r7, r7, r5
    ldr r5, [sp, #S_STRIP]
    adds r7, r7, r5
    ldr r5, ={BRIGHTER} - 1
    ldrb r5, [r7, r5]
    cmp r5, #255
    beq 3f
    ands r5, r4
    str r5, [sp, #S_BRIGHTER]
    subs r7, r4, r5
    adds r7, #255
    adds r7, #1
    ldr r5, ={UNUSUAL}
    lsls r6, r6, #1
    lsrs r6, r6, #1
    tst r5, r6
    beq 2f
    isolume_saturate
2:  movs r5, #{EXTRAS} - 4
    ldr r5, [r3, r5]
    adds r5, r5, r6
    str r5, [sp, #S_BRIGHT]
    b 1b
3:  movs r6, #0
    mov r8, r6
    b .Lshade_leave_cell

.ltorg
.purgem isolume_rows
.purgem isolume_saturate
.purgem isolume_pixel
.purgem isolume_cell
.purgem isolume_advance
