@ Finds an outline's span on each row of a tile. Gives the first row in r0 and the end in r1.
@ Slanted sides cut only a run of rows at the top or the bottom, and as `Hex::meet` draws `x` in to
@ where they cross, no two cut the same end of a row.
@
@ r0, r1  the first span, and the one past the last     r6, r7  the ends of an uncut span

.set T_LEFT, 0; .set T_TOP, 4; .set T_BOTTOM, 8; .set T_SPANS, 12; .set T_EDGES, 16
.set T_EDGES_END, 20; .set T_FRAME, 28

@ Moves one `field` of the spans in to r4, from the span at r5 on, while that cuts anything.
.macro isolume_slant field, limit, stop, go, by, spans_by, last
    cmp r4, \limit
    \stop 2f
1:  str r4, [r5, #\field]
    \spans_by r5, #8
    cmp r5, \last
    beq 2f
    \by r4, #2
    cmp r4, \limit
    \go 1b
2:
.endm

.macro isolume_edge field, keep
1:  asrs r7, r5, #16
    ldr r1, [r3, #\field]
    cmp r7, r1
    \keep 2f
    str r7, [r3, #\field]
2:  adds r5, r5, r6
    adds r3, #8
    cmp r3, r4
    bne 1b
.endm

    push {{r4-r7, lr}}
    sub sp, #T_FRAME
    ldm r3!, {{r4, r5}}
    str r4, [sp, #T_EDGES]
    str r5, [sp, #T_EDGES_END]
    movs r3, r1
    ldrh r4, [r3, #4]
    ldr r5, [r0, #{AREA} + 4]
    cmp r4, r5
    bge 1f
    movs r4, r5
1:  ldrh r5, [r3, #6]
    ldr r6, [r0, #{AREA} + 12]
    cmp r5, r6
    ble 1f
    movs r5, r6
1:  cmp r4, r5
    blt 1f
    movs r0, #0
    movs r1, #0
    b .Ltrace_done
1:  str r4, [sp, #T_TOP]
    str r5, [sp, #T_BOTTOM]
    ldrh r6, [r3]
    ldr r1, [r0, #{AREA}]
    cmp r6, r1
    bge 1f
    movs r6, r1
1:  ldrh r7, [r3, #2]
    ldr r1, [r0, #{AREA} + 8]
    cmp r7, r1
    ble 1f
    movs r7, r1
1:  ldr r1, [r0, #{ORIGIN_X}]
    str r1, [sp, #T_LEFT]
    subs r6, r6, r1
    subs r7, r7, r1
    ldr r0, [r0, #{ORIGIN_Y}]
    mov lr, r0
    lsls r0, r0, #3
    subs r2, r2, r0
    str r2, [sp, #T_SPANS]
    @ r12 takes a stored `p` or `q` to the tile's columns.
    ldr r0, =-{OFFSET}
    subs r0, r0, r1
    mov r12, r0
    lsls r0, r4, #3
    adds r0, r0, r2
    lsls r1, r5, #3
    adds r1, r1, r2
    lsls r2, r4, #1

    movs r5, r0
1:  stm r5!, {{r6, r7}}
    cmp r5, r1
    bne 1b

    ldrh r4, [r3, #12]
    add r4, r12
    subs r4, r4, r2
    movs r5, r0
    isolume_slant 0, r6, ble, bgt, subs, adds, r1
    ldrh r4, [r3, #10]
    add r4, r12
    adds r4, r4, r2
    movs r5, r0
    isolume_slant 4, r7, bge, blt, adds, adds, r1

    ldr r2, [sp, #T_BOTTOM]
    subs r2, #1
    lsls r2, r2, #1
    subs r0, #8
    subs r1, #8
    ldrh r4, [r3, #8]
    add r4, r12
    adds r4, r4, r2
    movs r5, r1
    isolume_slant 0, r6, ble, bgt, subs, subs, r0
    ldrh r4, [r3, #14]
    add r4, r12
    subs r4, r4, r2
    movs r5, r1
    isolume_slant 4, r7, bge, blt, adds, subs, r0

    @ For each edge: r3 and r4 are the spans that it cuts, r5 is its column and r6 its slope.
    ldr r0, [sp, #T_EDGES]
    b .Ltrace_more
.Ltrace_edge:
    ldm r0!, {{r5, r6, r7}}
    uxth r2, r7
    ldr r3, [sp, #T_TOP]
    lsls r4, r7, #1
    lsrs r4, r4, #17
    ldr r1, [sp, #T_BOTTOM]
    cmp r4, r1
    ble 1f
    movs r4, r1
1:  subs r2, r3, r2
    bge 2f
    subs r3, r3, r2
    movs r2, #0
2:  cmp r3, r4
    bge .Ltrace_more
    muls r2, r6, r2
    adds r5, r5, r2
    ldr r2, [sp, #T_LEFT]
    lsls r2, r2, #16
    subs r5, r5, r2
    ldr r2, [sp, #T_SPANS]
    lsls r3, r3, #3
    adds r3, r3, r2
    lsls r4, r4, #3
    adds r4, r4, r2
    cmp r7, #0
    bmi 3f
    isolume_edge 0, ble
    b .Ltrace_more
3:  isolume_edge 4, bge
.Ltrace_more:
    ldr r1, [sp, #T_EDGES_END]
    cmp r0, r1
    bne .Ltrace_edge

    mov r2, lr
    ldr r0, [sp, #T_TOP]
    ldr r1, [sp, #T_BOTTOM]
    subs r0, r0, r2
    subs r1, r1, r2
.Ltrace_done:
    add sp, #T_FRAME
    pop {{r4-r7, pc}}

.ltorg
.purgem isolume_slant
.purgem isolume_edge
