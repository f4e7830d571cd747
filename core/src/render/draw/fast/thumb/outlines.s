@ Scan converts each plain outline that may overlap a tile: finds its span on each row, and sets or
@ clears those in a mask. Returns whether an outline of another kind may overlap the tile. In the
@ mode that only traces, it returns the range of rows of the first outline instead.
@
@ Slanted sides cut only a run of rows at the top or the bottom, and as `Hex::intersection` draws `x` in to
@ where they cross, no two cut the same end of a row.

@ The stack frame has four words of locals, the tile, the end of the outlines, and the arguments.
.set O_FOUND, 0; .set O_NEXT, 4; .set O_FIRST_ROW, 8; .set O_END_ROW, 12
.set O_X, 16; .set O_Y, 20; .set O_LEFT, 24; .set O_TOP, 28; .set O_RIGHT, 32; .set O_BOTTOM, 36
.set O_END, 40; .set O_ARGS, 44; .set O_FRAME, 64

@ Applies a slanted side, which starts at column r4 on the span at r5 and moves two columns a row.
@ It replaces one `field` of each span until it has passed `limit` or the span at `last`.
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

@ Applies an edge to one `field` of the spans from r3 to r4. r5 is its column and r6 its slope.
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

@ Changes the span from r2 to r3 in the strip at r0. r7 is the table of bits from each pixel on.
@ With `whole`, those are the bits of both rows, so the words in between need not be read.
.macro isolume_span change, whole
    cmp r2, r3
    bge 3f
    lsls r4, r2, #28
    lsrs r4, r4, #26
    ldr r4, [r7, r4]
    lsls r5, r3, #28
    lsrs r5, r5, #26
    ldr r5, [r7, r5]
.if \whole
.Loutlines_both_\change:
.endif
    lsrs r6, r2, #4
    lsls r2, r6, #2
    adds r2, r2, r0
    lsrs r3, r3, #4
    subs r3, r3, r6
    beq 2f
    ldr r6, [r2]
    \change r6, r4
    stm r2!, {{r6}}
    ldr r4, [r7]
    subs r3, #1
    beq 2f
.if \whole
    \change r6, r4
1:
.else
1:  ldr r6, [r2]
    \change r6, r4
.endif
    stm r2!, {{r6}}
    subs r3, #1
    bne 1b
2:  eors r4, r5
    ldr r6, [r2]
    \change r6, r4
    str r6, [r2]
3:
.endm

@ Turns `lower` into the bits of a word from column `upper` on its upper row and `lower` on its lower.
.macro isolume_bits_from upper, lower
    lsls \lower, \lower, #28
    lsrs \lower, \lower, #26
    adds \lower, #128
    ldr \lower, [r7, \lower]
    lsls r6, \upper, #28
    lsrs r6, r6, #26
    adds r6, #64
    ldr r6, [r7, r6]
    orrs \lower, r6
.endm

@ Changes the strips from r0 by the spans from r1 to r12, two at a time.
.macro isolume_strips change
4:  isolume_span \change, 1
    adds r0, #{PATCHES}
    cmp r1, r12
    beq 6f
.Loutlines_\change:
    ldm r1!, {{r2-r5}}
    cmp r2, r4
    bne 5f
    cmp r3, r5
    beq 4b
    @ Rows that start in one word and end in one word are still changed together.
5:  movs r6, r2
    eors r6, r4
    lsrs r6, r6, #4
    bne 7f
    movs r6, r3
    eors r6, r5
    lsrs r6, r6, #4
    bne 7f
    cmp r2, r3
    bge 7f
    cmp r4, r5
    bge 7f
    isolume_bits_from r2, r4
    isolume_bits_from r3, r5
    b .Loutlines_both_\change
7:  adds r7, #64
    isolume_span \change, 0
    adds r7, #64
    subs r1, #8
    ldm r1!, {{r2, r3}}
    isolume_span \change, 0
    subs r7, #128
    adds r0, #{PATCHES}
    cmp r1, r12
    bne .Loutlines_\change
6:  ldr r3, [sp, #O_NEXT]
    b .Loutlines_scan
.endm

    push {{r4-r7, lr}}
    @ From here on, the spans and the mask are addressed by rows of the plan.
    ldm r3, {{r3-r7}}
    push {{r1, r3-r7}}
    ldm r2!, {{r1, r3, r4, r7}}
    ldm r2, {{r2, r5}}
    push {{r2, r5}}
    push {{r1, r3, r4, r7}}
    sub sp, #O_X
    ldr r5, [sp, #O_ARGS + {SPANS}]
    lsls r3, r3, #3
    subs r5, r5, r3
    str r5, [sp, #O_ARGS + {SPANS}]
    lsls r3, r3, #2
    subs r6, r6, r3
    str r6, [sp, #O_ARGS + {MASK}]
    movs r3, r0
    movs r0, #0
    str r0, [sp, #O_FOUND]

@ Find the next outline, from r3 on, whose rows overlap the tile's.
.Loutlines_scan:
    ldr r0, [sp, #O_TOP]
    ldr r1, [sp, #O_BOTTOM]
    ldr r2, [sp, #O_END]
    cmp r3, r2
    beq 3f
1:  ldrh r4, [r3, #4]
    cmp r4, r1
    bge 2f
    ldrh r5, [r3, #6]
    cmp r5, r0
    bgt 4f
2:  adds r3, #{OUTLINE_SIZE}
    cmp r3, r2
    bne 1b
3:  ldr r0, [sp, #O_FOUND]
    movs r1, #0
    add sp, #O_FRAME
    pop {{r4-r7, pc}}

@ Clip its rows, r4 to r5, and its columns, r6 to r7.
4:  cmp r4, r0
    bge 5f
    movs r4, r0
5:  cmp r5, r1
    ble 5f
    movs r5, r1
5:  ldrh r6, [r3]
    ldr r7, [sp, #O_LEFT]
    cmp r6, r7
    bge 5f
    movs r6, r7
5:  ldrh r7, [r3, #2]
    ldr r2, [sp, #O_RIGHT]
    cmp r7, r2
    ble 5f
    movs r7, r2
5:  cmp r6, r7
    bge 6f
    cmp r4, r5
    bge 6f
    ldrh r2, [r3, #{KIND}]
    cmp r2, #{PLAIN}
    beq 7f
    ldr r2, [sp, #O_ARGS + {MODE}]
    cmp r2, #{TRACE}
    beq 7f
    movs r2, #1
    str r2, [sp, #O_FOUND]
6:  ldr r2, [sp, #O_END]
    b 2b

    @ r0 and r1 are the first span and the one past the last; r6 and r7 the ends of an uncut span.
7:  str r4, [sp, #O_FIRST_ROW]
    str r5, [sp, #O_END_ROW]
    ldr r1, [sp, #O_X]
    subs r6, r6, r1
    subs r7, r7, r1
    @ r12 takes a stored `p` or `q` to the tile's columns.
    ldr r0, =-{OFFSET}
    subs r0, r0, r1
    mov r12, r0
    ldr r2, [sp, #O_ARGS + {SPANS}]
    lsls r0, r4, #3
    adds r0, r0, r2
    lsls r1, r5, #3
    adds r1, r1, r2
    lsls r2, r4, #1

    @ Spans are filled in for whole strips, and then any odd one out is emptied.
    movs r5, r0
    lsrs r4, r4, #1
    bcc 1f
    subs r5, #8
    str r7, [r5]
    str r7, [r5, #4]
    adds r5, #8
    b 2f
1:  stm r5!, {{r6, r7}}
2:  stm r5!, {{r6, r7}}
    cmp r5, r1
    blo 1b
    beq 1f
    str r7, [r1]

@ Apply the hexagon's two upper sides from the top down, and its two lower from the bottom up.
1:  ldrh r4, [r3, #12]
    add r4, r12
    subs r4, r4, r2
    movs r5, r0
    isolume_slant 0, r6, ble, bgt, subs, adds, r1
    ldrh r4, [r3, #10]
    add r4, r12
    adds r4, r4, r2
    movs r5, r0
    isolume_slant 4, r7, bge, blt, adds, adds, r1

    ldr r2, [sp, #O_END_ROW]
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

    ldrh r0, [r3, #{EDGES}]
    ldrh r1, [r3, #{EDGES} + 2]
    adds r3, #{OUTLINE_SIZE}
    str r3, [sp, #O_NEXT]
    cmp r0, r1
    bhs .Loutlines_traced
    ldr r2, [sp, #O_ARGS + {EDGE_COUNT}]
    cmp r1, r2
    bhi .Loutlines_traced
    movs r2, #{EDGE_SIZE}
    muls r0, r2, r0
    muls r1, r2, r1
    ldr r2, [sp, #O_ARGS + {ALL_EDGES}]
    adds r0, r0, r2
    adds r1, r1, r2
    mov lr, r1
.Loutlines_edge:
    ldm r0!, {{r5, r6, r7}}
    uxth r2, r7
    ldr r3, [sp, #O_FIRST_ROW]
    lsls r4, r7, #1
    lsrs r4, r4, #17
    ldr r1, [sp, #O_END_ROW]
    cmp r4, r1
    ble 1f
    movs r4, r1
1:  subs r2, r3, r2
    bge 2f
    subs r3, r3, r2
    movs r2, #0
2:  cmp r3, r4
    bge 4f
    muls r2, r6, r2
    adds r5, r5, r2
    ldr r2, [sp, #O_X]
    lsls r2, r2, #16
    subs r5, r5, r2
    ldr r2, [sp, #O_ARGS + {SPANS}]
    lsls r3, r3, #3
    adds r3, r3, r2
    lsls r4, r4, #3
    adds r4, r4, r2
    cmp r7, #0
    bmi 3f
    isolume_edge 0, ble
    cmp r0, lr
    bne .Loutlines_edge
    b .Loutlines_traced
3:  isolume_edge 4, bge
4:  cmp r0, lr
    bne .Loutlines_edge

.Loutlines_traced:
    ldr r4, [sp, #O_FIRST_ROW]
    ldr r5, [sp, #O_END_ROW]
    ldr r2, [sp, #O_ARGS + {SPANS}]
    lsrs r0, r4, #1
    lsls r1, r0, #4
    adds r1, r1, r2
    adds r3, r5, #1
    lsrs r3, r3, #1
    lsls r3, r3, #4
    adds r3, r3, r2
    mov r12, r3
    lsls r0, r0, #6
    ldr r2, [sp, #O_ARGS + {MASK}]
    adds r0, r0, r2
    ldr r7, ={BITS_FROM}
    ldr r2, [sp, #O_ARGS + {MODE}]
    cmp r2, #1
    beq .Loutlines_orrs
    bhi 1f
    b .Loutlines_bics
1:  ldr r2, [sp, #O_Y]
    subs r0, r4, r2
    subs r1, r5, r2
    add sp, #O_FRAME
    pop {{r4-r7, pc}}

    isolume_strips orrs
    isolume_strips bics

.ltorg
.purgem isolume_slant
.purgem isolume_edge
.purgem isolume_span
.purgem isolume_bits_from
.purgem isolume_strips
