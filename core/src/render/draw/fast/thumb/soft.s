@ Continues `light.s`. It lights the patches of one strip that are near a soft shadow, and writes a
@ strip of the dark mask that leaves out those and the shadows.
@
@ r0  the word after the next one, in the strip above   r4  the dark pixels in this word's four rows
@ r1  where r0 ends                                     r5  the same for the next word
@ r2  this word of the dark mask                        r3  the same for the last word's last patch

@ The locals are a `ScaledLight`, whose `lit` is followed by that of the word's later patches, the patch,
@ the registers r0-r2, r4 and r5 of the loop below, and r0-r4, r6 and r7 of `light.s`.
.set L_LIGHT, L_SOFT; .set L_LIT, L_SOFT + 16; .set L_PATCH, L_SOFT + 20; .set L_WORDS, L_SOFT + 24
.set L_SAVED, L_SOFT + 44; .set L_FIRST, L_SAVED + 8

@ Gathers a word of the strip, the row above and the row below, and steps r0. r7 selects lower rows.
.macro isolume_column to
    ldm r0!, {{\to}}
    ldr r6, [r0, #124]
    eors \to, r6
    ands \to, r7
    eors \to, r6
    ldr r6, [r0, #60]
    orrs \to, r6
.endm

@ Adds to `sum` the counts for the row in r3, which is 16 times its four bits.
.macro isolume_count sum, patch
    adds r3, r3, r1
    ldr r3, [r3, #4 * \patch]
    adds \sum, \sum, r3
.endm

@ Counts the lower row, the upper or both of one patch from r0. r1 is the table and r7 is 0xf0.
.macro isolume_count_rows patch, sum, lower, upper
    ldrb r3, [r0, #\patch]
.if \lower && \upper
    lsls r2, r3, #4
    ands r3, r7
    isolume_count \sum, \patch
    uxtb r3, r2
.elseif \lower
    ands r3, r7
.else
    lsls r3, r3, #4
    uxtb r3, r3
.endif
    isolume_count \sum, \patch
.endm

.macro isolume_count_strip sum, lower, upper
    isolume_count_rows 0, \sum, \lower, \upper
    isolume_count_rows 1, \sum, \lower, \upper
    isolume_count_rows 2, \sum, \lower, \upper
.endm

@ Turns a row's counts into its gains. r0 to r2 are 0x1f, 0x88 and 1 in every byte, and r4 is 0x7f.
.macro isolume_gains row
    lsrs \row, \row, #2
    ands \row, r0
    subs \row, r1, \row
    lsrs r3, \row, #7
    ands r3, r2
    muls r3, r4, r3
    ands \row, r3
.endm

@ r2 to r6 are the patches, r7 is the strip of the dark mask, and r5 leads from there to the shadows.
.Lsoft_strip:
    cmp r2, r6
    blt 1f
    b .Llight_next_strip
1:  mov lr, r5
    add r5, sp, #L_SAVED
    stm r5!, {{r0-r4, r6, r7}}
    lsrs r3, r2, #2
    lsls r3, r3, #2
    adds r1, r6, #7
    lsrs r1, r1, #2
    lsls r1, r1, #2
    mov r0, lr
    subs r0, #{PATCHES}
    adds r0, r0, r7
    adds r1, r1, r0
    adds r0, r0, r3
    subs r4, r2, r3
    adds r2, r7, r3
    ldr r7, =0xf0f0f0f0
    @ The word before matters only if the first patch starts a word.
    movs r3, #0
    cmp r4, #0
    bne 1f
    subs r0, #4
    isolume_column r4
    lsrs r3, r4, #24
1:  isolume_column r4

.Lsoft_word:
    isolume_column r5
    lsls r6, r5, #24
    orrs r6, r3
    orrs r6, r4
    bne .Lsoft_near
.Lsoft_store:
    stm r2!, {{r6}}
.Lsoft_next_word:
    lsrs r3, r4, #24
    movs r4, r5
    cmp r0, r1
    bne .Lsoft_word
    add r5, sp, #L_SAVED
    ldm r5!, {{r0-r4, r6, r7}}
    b .Llight_patches

.Lsoft_near:
    ldr r6, [r0, #56]
    adds r6, #1
    bne 1f
    subs r6, #1
    b .Lsoft_store
1:  lsls r6, r4, #8
    orrs r3, r6
    ldr r7, =0xeeeeeeee
    ands r3, r7
    orrs r3, r4
    lsrs r6, r4, #8
    lsls r7, r5, #24
    orrs r6, r7
    ldr r7, =0x77777777
    ands r6, r7
    orrs r3, r6
    @ Fill each byte that is not 0.
    ldr r7, =0x7f7f7f7f
    movs r6, r3
    ands r6, r7
    adds r6, r6, r7
    orrs r6, r3
    bics r6, r7
    lsrs r3, r6, #7
    subs r3, r6, r3
    orrs r6, r3
    ldr r3, [sp, #{DARK_TO_COVER}]
    ldr r7, [r2, r3]
    stm r2!, {{r6}}
    ldr r3, [r0, #56]
    bics r6, r3
    ands r6, r7
    bne 2f
    ldr r7, =0xf0f0f0f0
    b .Lsoft_next_word
2:  add r3, sp, #L_WORDS
    stm r3!, {{r0-r2, r4, r5}}
    ldr r7, [sp, #{DARK}]
    subs r7, r2, r7
    subs r7, #4

@ r7 is the patch, and the low byte of r6 its lit pixels.
.Lsoft_patch:
    lsls r3, r6, #24
    bne .Lsoft_lit
.Lsoft_next_patch:
    adds r7, #1
    lsrs r6, r6, #8
    bne .Lsoft_patch
    add r3, sp, #L_WORDS
    ldm r3!, {{r0-r2, r4, r5}}
    ldr r7, =0xf0f0f0f0
    b .Lsoft_next_word

.Lsoft_lit:
    add r3, sp, #L_FIRST
    ldm r3, {{r2-r5}}
    cmp r7, r2
    blt .Lsoft_next_patch
    cmp r7, r5
    bge .Lsoft_next_patch
    str r6, [sp, #L_LIT]
    str r7, [sp, #L_PATCH]
    ldr r1, [sp, #{ACROSS_BY_PATCH}]
    muls r7, r1, r7
    ldr r0, [sp, #{ACROSS}]
    adds r0, r0, r7
    isolume_sample r5
    movs r6, r5
    cmp r1, r12
    beq 1f
    isolume_sample r6
1:  cmn r5, r6
    bne 2f
    ldr r6, [sp, #L_LIT]
    ldr r7, [sp, #L_PATCH]
    b .Lsoft_next_patch
2:  str r5, [sp, #L_LIGHT]
    str r6, [sp, #L_LIGHT + 4]

    @ r5 counts for the upper row, and r6 for the lower.
    ldr r0, [sp, #{DARK}]
    ldr r1, [sp, #{DARK_TO_SOFT}]
    adds r0, r0, r1
    ldr r1, [sp, #L_PATCH]
    adds r0, r0, r1
    subs r0, #1
    ldr r1, ={NEAR}
    movs r7, #0xf0
    ldr r5, =0x01010101
    isolume_count_strip r5, 1, 1
    movs r6, r5
    subs r0, #{PATCHES}
    isolume_count_strip r5, 1, 0
    adds r0, #2 * {PATCHES}
    isolume_count_strip r6, 0, 1
    ldr r0, =0x1f1f1f1f
    ldr r1, =0x88888888
    ldr r2, =0x01010101
    movs r4, #0x7f
    isolume_gains r5
    isolume_gains r6
    add r2, sp, #L_LIGHT
    str r5, [r2, #8]
    str r6, [r2, #12]
    ldr r0, [sp, #{STRIP}]
    ldr r1, [sp, #L_PATCH]
    ldr r3, [sp, #{DETAILS}]
    mov r4, r12
    movs r7, r1
    bl {add_scaled_light}
    mov r12, r4
    ldr r6, [sp, #L_LIT]
    b .Lsoft_next_patch

.ltorg
.purgem isolume_light
.purgem isolume_sample
.purgem isolume_shadow_edge
.purgem isolume_column
.purgem isolume_count
.purgem isolume_count_rows
.purgem isolume_count_strip
.purgem isolume_gains
