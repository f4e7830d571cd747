@ Moves patch r1 of the strip at r0 into the details at r3, and adds the scaled light at r2 to it.
@
@ r0  the patch's extras     r3  an eighth of a half's light     r6  the bits of an eighth
@ r1  its lit pixels         r4  what is left over from that     r7  the scaled light

@ With `fresh`, the patch has no extras yet and every pixel is lit.
.macro isolume_scaled_pixel fresh, pixel
.ifeq \fresh
    lsls r2, r1, #31 - \pixel
    bpl 9f
.endif
    ldrb r2, [r7, #{GAINS} + \pixel]
    muls r2, r3, r2
    adds r2, r2, r4
.ifeq \fresh
    ldr r5, [r0, #4 * \pixel]
    adds r2, r2, r5
.endif
    str r2, [r0, #4 * \pixel]
9:
.endm

.macro isolume_scaled_half fresh, half
    ldr r4, [r7, #4 * \half]
    lsrs r3, r4, #3
    ands r3, r6
    lsls r2, r3, #3
    subs r4, r4, r2
    isolume_scaled_pixel \fresh, (2*\half)
    isolume_scaled_pixel \fresh, (2*\half+1)
    isolume_scaled_pixel \fresh, (2*\half+4)
    isolume_scaled_pixel \fresh, (2*\half+5)
.endm

.macro isolume_scaled_patch fresh
    ldr r6, =0x1f * {EACH}
    isolume_scaled_half \fresh, 0
    isolume_scaled_half \fresh, 1
    pop {{r3-r7, pc}}
.endm

    push {{r3-r7, lr}}
    movs r7, r2
    lsls r4, r1, #2
    ldr r5, [r0, r4]
    ldr r6, ={UNEVEN}
    adds r5, r5, r6
    bcs 2f
    str r5, [r0, r4]
    ldr r5, [r3]
    adds r6, r5, #1
    stm r3!, {{r6}}
    lsls r5, r5, #32 - {DETAIL_BITS}
    lsrs r6, r5, #32 - {DETAIL_BITS}
    adds r4, #{EXTRAS} - 4
    adds r4, r4, r0
    str r6, [r4, #4]
    ldr r4, ={EXTRA_PIXELS}
    adds r0, r0, r1
    movs r1, #{EACH_PIXEL}
    strb r1, [r0, r4]
    lsls r6, r6, #5
    adds r0, r3, r6
    ldrb r1, [r7, #{LIT}]
    cmp r1, #255
    bne 1f
    isolume_scaled_patch 1

1:  movs r2, #0
    movs r3, #0
    movs r4, #0
    movs r5, #0
    stm r0!, {{r2-r5}}
    stm r0!, {{r2-r5}}
    subs r0, #32
    b 3f
2:  movs r2, r3
    bl {each_pixel}
    ldrb r1, [r7, #{LIT}]
3:  isolume_scaled_patch 0

.ltorg
.purgem isolume_scaled_pixel
.purgem isolume_scaled_half
.purgem isolume_scaled_patch
