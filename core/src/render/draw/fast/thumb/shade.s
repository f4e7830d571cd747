@ Shades the strips of one face in one tile.
@
@ A patch's two shade rows depend only on its `key`, which is its sum less the smaller dither
@ threshold, rounded down to half a step. Neighbours often share a key, and then the rows are reused.
@
@ A run is the part of a strip up to where the texture wraps. To save counting, the loop tests for the
@ end of a run only at an uncovered patch, so the cover after a run is cleared until it has been drawn.
@
@ r0      the patch's first pixel     r7   its cover                   r10, r11  the two shade tables
@ r1      the mask for a key          r8   the key for r4 and r5       r12  minus the smaller threshold
@ r2, r3  its texels, and its sum    r9   the step to its lower row
@ r4, r5  its two shade rows         lr   the step from there to the next patch

@ The stack frame has six words of locals, five saved registers and eight keys for a patch in the
@ details, and then a copy of the arguments.
.set S_RUN_ROW, 0; .set S_RUN_END, 4; .set S_LEFT, 8; .set S_CLEARED, 12; .set S_OTHER, 16
.set S_EXTRA_PIXELS, 20; .set S_SAVED, 24; .set S_KEYS, 44; .set S_ARGS, 76; .set S_FRAME, 140

@ Turns the key in r6 into its two shade rows, in r4 and r5.
.macro isolume_rows
    ldr r4, [sp, #S_ARGS + {THRESHOLD_GAP}]
    subs r4, r6, r4
    ldr r5, ={WHOLE_LEVELS}
    ands r4, r5
    ands r6, r5
    ldr r5, ={GATHER}
    muls r4, r5, r4
    muls r6, r5, r6
    lsrs r4, r4, #20
    lsrs r6, r6, #20
    ldr r5, [sp, #S_ARGS + {LIGHT_MAP}]
    ldrb r4, [r5, r4]
    ldrb r5, [r5, r6]
    ldr r6, [sp, #S_ARGS + {SHADE_STRIDE}]
    muls r4, r6, r4
    muls r5, r6, r5
    add r4, r10
    add r5, r11
.endm

@ Tone maps the key in r6 if it is past full, using r4 and r5.
.macro isolume_expose
    ldr r5, ={OVERFLOW}
    tst r5, r6
    beq 9f
    bl .Lshade_tone_map
9:
.endm

@ Moves the texture row in r5 down as it wraps at the right, using r1.
.macro isolume_wrap
    ldr r1, [sp, #S_ARGS + {TEXTURE_SHIFT}]
    adds r5, r5, r1
    ldr r1, [sp, #S_ARGS + {TEXTURE_LEN}]
    cmp r5, r1
    bcc 9f
    subs r5, r5, r1
9:
.endm

@ Shades one pixel. With `masked`, it shifts a bit out of r1, and does so only if that is set.
.macro isolume_pixel masked, texel, row
.if \masked
    lsrs r1, r1, #1
    bcc 9f
.endif
    ldrb r6, [r2, #\texel]
    ldrb r6, [\row, r6]
    strb r6, [r0, #\texel % 4]
9:
.endm

.macro isolume_patch masked
    isolume_pixel \masked, 0, r4
    isolume_pixel \masked, 1, r5
    isolume_pixel \masked, 2, r4
    isolume_pixel \masked, 3, r5
    add r0, r9
    isolume_pixel \masked, 4, r5
    isolume_pixel \masked, 5, r4
    isolume_pixel \masked, 6, r5
    isolume_pixel \masked, 7, r4
    add r0, lr
.endm

@ Shades one pixel from its own key. r3 gathers levels, r4 is the light map, r7 the step between
@ shade rows and r8 minus the gap between thresholds. r1 selects levels, unless it is `masked`.
.macro isolume_detail_pixel masked, texel, table
.if \masked
    lsrs r1, r1, #1
    bcc 9f
.endif
    ldr r6, [sp, #S_KEYS + 4 * \texel]
.ifc \table,r10
    add r6, r8
.endif
.if \masked
    ldr r5, ={WHOLE_LEVELS}
    ands r6, r5
.else
    ands r6, r1
.endif
    muls r6, r3, r6
    lsrs r6, r6, #20
    ldrb r6, [r4, r6]
    muls r6, r7, r6
    add r6, \table
    ldrb r5, [r2, #\texel]
    ldrb r6, [r6, r5]
    strb r6, [r0, #\texel % 4]
9:
.endm

.macro isolume_detail_patch masked
    isolume_detail_pixel \masked, 0, r10
    isolume_detail_pixel \masked, 1, r11
    isolume_detail_pixel \masked, 2, r10
    isolume_detail_pixel \masked, 3, r11
    add r0, r9
    isolume_detail_pixel \masked, 4, r11
    isolume_detail_pixel \masked, 5, r10
    isolume_detail_pixel \masked, 6, r11
    isolume_detail_pixel \masked, 7, r10
.endm

@ Stores at r6 the keys of a row, which are r4 plus the extras at r5, and gathers their bits in r7.
.macro isolume_row_keys
    ldm r5!, {{r0-r3}}
    adds r0, r0, r4
    adds r1, r1, r4
    adds r2, r2, r4
    adds r3, r3, r4
    stm r6!, {{r0-r3}}
    orrs r7, r0
    orrs r7, r1
    orrs r7, r2
    orrs r7, r3
.endm

    push {{r4-r7, lr}}
    mov r4, r8
    mov r5, r9
    mov r6, r10
    mov r7, r11
    push {{r4-r7}}
    mov r9, r1
    mov r10, r2
    mov r11, r3
    movs r2, #4
    subs r2, r2, r1
    mov lr, r2
    sub sp, #S_FRAME
    add r1, sp, #S_ARGS
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r5}}
    stm r1!, {{r2-r5}}
    ldr r1, [sp, #S_ARGS + {THRESHOLD}]
    mov r12, r1
    add r1, sp, #S_ARGS + {STRIP}
    ldm r1!, {{r3, r7}}
    ldm r1!, {{r0, r5}}

@ r0, r3 and r7 are at the strip's patch 0, and r5 is its row of the texture.
.Lshade_strip:
    ldr r6, ={EXTENT}
    adds r6, r6, r3
    ldrb r4, [r6]
    ldrb r6, [r6, #1]
    movs r1, #0
    strb r1, [r7, r6]
    subs r6, r6, r4
    ble .Lshade_next_strip
    adds r7, r7, r4
    lsls r4, r4, #2
    adds r3, r3, r4
    adds r0, r0, r4
    ldr r2, [sp, #S_ARGS + {TEXTURE_COLUMN}]
    adds r2, r2, r4
    adds r2, r2, r4
    ldr r4, [sp, #S_ARGS + {TEXTURE_WIDTH}]
    subs r2, r2, r4
    bcc 2f
1:  isolume_wrap
    subs r2, r2, r4
    bcs 1b
2:  lsls r6, r6, #3

    @ r2 is minus the bytes to the texture's right side, r4 its width and r6 the bytes to draw.
.Lshade_run:
    ldr r1, [sp, #S_ARGS + {TEXELS}]
    adds r4, r4, r1
    adds r4, r4, r5
    adds r6, r6, r2
    str r6, [sp, #S_LEFT]
    bgt 1f
    adds r2, r2, r4
    adds r4, r4, r6
    b 2f
1:  str r5, [sp, #S_RUN_ROW]
    rsbs r5, r2, #0
    lsrs r5, r5, #3
    ldrb r1, [r7, r5]
    str r1, [sp, #S_CLEARED]
    movs r1, #0
    strb r1, [r7, r5]
    adds r2, r2, r4
2:  str r4, [sp, #S_RUN_END]
    ldr r1, ={KEY}
    @ Forget the last key. No real one has its lowest bits set.
    mvns r6, r1
    mov r8, r6
    b .Lshade_enter

.Lshade_run_ended:
    ldr r6, [sp, #S_LEFT]
    cmp r6, #0
    ble .Lshade_next_strip
    ldr r1, [sp, #S_CLEARED]
    strb r1, [r7]
    ldr r5, [sp, #S_RUN_ROW]
    isolume_wrap
    ldr r4, [sp, #S_ARGS + {TEXTURE_WIDTH}]
    rsbs r2, r4, #0
    b .Lshade_run

.Lshade_next_strip:
    add r6, sp, #S_ARGS + {STRIP}
    ldm r6!, {{r0-r2, r4, r5}}
    subs r5, #1
    beq .Lshade_done
    ldr r3, ={STRIP_SIZE}
    adds r3, r3, r0
    adds r1, #{PATCHES}
    add r2, r9
    add r2, r9
    ldr r0, [sp, #S_ARGS + {TEXTURE_WIDTH}]
    adds r4, r4, r0
    ldr r0, [sp, #S_ARGS + {TEXTURE_LEN}]
    cmp r4, r0
    bcc 1f
    movs r4, #0
1:  str r3, [sp, #S_ARGS + {STRIP}]
    subs r6, #16
    stm r6!, {{r1, r2, r4, r5}}
    ldr r6, [sp, #S_ARGS + {NEXT_THRESHOLD}]
    mov r5, r12
    str r5, [sp, #S_ARGS + {NEXT_THRESHOLD}]
    mov r12, r6
    movs r7, r1
    movs r0, r2
    movs r5, r4
    b .Lshade_strip

.Lshade_done:
    add sp, #S_FRAME
    pop {{r4-r7}}
    mov r8, r4
    mov r9, r5
    mov r10, r6
    mov r11, r7
    pop {{r4-r7, pc}}

.ltorg

@ The patch is wholly covered, and each half has its own light.
.Lshade_halves:
    isolume_expose
    isolume_rows
    isolume_pixel 0, 0, r4
    isolume_pixel 0, 1, r5
    add r0, r9
    isolume_pixel 0, 4, r5
    isolume_pixel 0, 5, r4
    subs r6, r3, #4
    ldr r6, [r6]
    movs r5, #{EXTRAS} - 4
    ldr r5, [r3, r5]
    adds r6, r6, r5
    add r6, r12
    isolume_expose
    isolume_rows
    isolume_pixel 0, 6, r5
    isolume_pixel 0, 7, r4
    mov r6, r9
    subs r0, r0, r6
    isolume_pixel 0, 2, r4
    isolume_pixel 0, 3, r5
    adds r0, #4
    @ No real key has every high bit set.
    mov r8, r1
    b .Lshade_advance

.Lshade_uncovered:
    ldr r6, [sp, #S_RUN_END]
    subs r6, r6, r2
    bne 1f
    b .Lshade_run_ended
    @ Only the cover is stepped through a gap. r5 counts its patches, and r6 those left in the run.
1:  lsrs r6, r6, #3
    movs r5, #0
1:  adds r5, #1
    cmp r5, r6
    beq 2f
    ldrb r4, [r7, r5]
    cmp r4, #0
    beq 1b
2:  adds r7, r7, r5
    lsls r5, r5, #2
    adds r0, r0, r5
    adds r3, r3, r5
    adds r2, r2, r5
    adds r2, r2, r5
    mvns r6, r1
    mov r8, r6
    b .Lshade_enter

.Lshade_unusual:
    lsls r5, r6, #1
    bmi .Lshade_halves
    bcc 1f
    movs r1, #255
    b .Lshade_uneven
1:  bl .Lshade_tone_map
    b .Lshade_lookup

@ This is the main loop, for patches that are wholly covered.
.Lshade_whole:
    ldm r3!, {{r6}}
    add r6, r12
    ands r6, r1
    cmp r6, r8
    beq .Lshade_draw
    mov r8, r6
    ldr r5, ={UNUSUAL}
    tst r5, r6
    bne .Lshade_unusual
.Lshade_lookup:
    isolume_rows
.Lshade_draw:
    isolume_patch 0
.Lshade_advance:
    adds r2, #8
    adds r7, #1
.Lshade_enter:
    ldrb r6, [r7]
    cmp r6, #255
    beq .Lshade_whole
    cmp r6, #0
    beq .Lshade_uncovered

    @ The pixels in r1 have one light, unless the sum says otherwise.
    ldm r3!, {{r6}}
    add r6, r12
    ands r6, r1
    ldrb r1, [r7]
.Lshade_some:
    cmp r6, r8
    beq .Lshade_masked
    mov r8, r6
    ldr r5, ={UNUSUAL}
    tst r5, r6
    bne .Lshade_some_unusual
.Lshade_some_lookup:
    isolume_rows
.Lshade_masked:
    isolume_patch 1
    @ A ninth bit means that the patch's pixels with extra light are still to come.
    lsrs r1, r1, #1
    ldr r1, ={KEY}
    bcc .Lshade_advance
    subs r0, #4
    ldr r6, [sp, #S_OTHER]
    add r6, r12
    ands r6, r1
    ldr r1, [sp, #S_EXTRA_PIXELS]
    b .Lshade_some

.Lshade_some_unusual:
    cmp r6, #0
    bmi .Lshade_uneven
    bl .Lshade_tone_map
    b .Lshade_some_lookup

@ Draw the pixels of an uneven patch that have no extra light, and leave the rest for a second pass.
.Lshade_uneven:
    ldr r5, [sp, #S_ARGS + {COVER}]
    subs r4, r7, r5
    ldr r5, [sp, #S_ARGS + {STRIP}]
    adds r4, r4, r5
    ldr r5, ={EXTRA_PIXELS}
    ldrb r5, [r4, r5]
    cmp r5, #255
    beq .Lshade_detail
    ands r5, r1
    str r5, [sp, #S_EXTRA_PIXELS]
    subs r1, r1, r5
    adds r1, #255
    adds r1, #1
    subs r6, r3, #4
    ldr r6, [r6]
    lsls r6, r6, #2
    lsrs r6, r6, #2
    movs r5, #{EXTRAS} - 4
    ldr r5, [r3, r5]
    adds r5, r5, r6
    str r5, [sp, #S_OTHER]
    add r6, r12
    ldr r5, ={KEY}
    ands r6, r5
    b .Lshade_some

@ Tone maps the key in r6, using r4 and r5. The call to it has overwritten lr, which it restores.
.Lshade_tone_map:
    mov r4, r12
    push {{r0-r4, lr}}
    movs r0, r6
    bl {tone_map}
    movs r6, r0
    mov r12, r4
    mov r5, r9
    movs r4, #4
    subs r4, r4, r5
    mov lr, r4
    pop {{r0-r4, pc}}

.Lshade_detail_past_full:
    add r3, sp, #S_KEYS
    movs r2, #8
1:  ldr r6, [r3]
    isolume_expose
    stm r3!, {{r6}}
    subs r2, #1
    bne 1b
    b .Lshade_detail_draw

.ltorg

@ Each of the pixels in r1 has its own light.
.Lshade_detail:
    subs r4, r3, #4
    ldr r4, [r4]
    add r4, r12
    movs r5, #{EXTRAS} - 4
    ldr r5, [r3, r5]
    lsls r5, r5, #32 - {DETAIL_BITS}
    lsrs r5, r5, #32 - {DETAIL_BITS} - 5
    ldr r6, [sp, #S_ARGS + {DETAILS}]
    adds r5, r5, r6
    add r6, sp, #S_SAVED
    stm r6!, {{r0-r3, r7}}
    movs r7, #0
    isolume_row_keys
    isolume_row_keys
    ldr r5, ={OVERFLOW}
    tst r5, r7
    bne .Lshade_detail_past_full
.Lshade_detail_draw:
    add r2, sp, #S_SAVED
    ldm r2, {{r0-r2}}
    ldr r3, ={GATHER}
    ldr r4, [sp, #S_ARGS + {LIGHT_MAP}]
    ldr r7, [sp, #S_ARGS + {SHADE_STRIDE}]
    ldr r5, [sp, #S_ARGS + {THRESHOLD_GAP}]
    rsbs r5, r5, #0
    mov r8, r5
    cmp r1, #255
    bne .Lshade_detail_masked
    ldr r1, ={WHOLE_LEVELS}
    isolume_detail_patch 0
.Lshade_detail_drawn:
    add r0, lr
    ldr r3, [sp, #S_SAVED + 12]
    ldr r7, [sp, #S_SAVED + 16]
    ldr r1, ={KEY}
    mov r8, r1
    b .Lshade_advance
.Lshade_detail_masked:
    isolume_detail_patch 1
    b .Lshade_detail_drawn

.ltorg
.purgem isolume_rows
.purgem isolume_expose
.purgem isolume_wrap
.purgem isolume_pixel
.purgem isolume_patch
.purgem isolume_detail_pixel
.purgem isolume_detail_patch
.purgem isolume_row_keys
