@ Adds one light to the strips of one face in one tile.
@
@ r0  the distance across              r4   the rest of the squared distance, less the squared reach
@ r1  the address of the patch's sum   r7   the address in the dark mask just past the strip's patches
@ r2  minus the patches that remain    r12  the step in r0 from one sample to the next
@ r3  the end of the falloff table
@
@ The stack frame is a copy of the arguments, then the address just past the strip's `extra_pixels`,
@ and then the locals of `soft.s`.

.set L_PIXELS_END, 64; .set L_SOFT, 68; .set L_FRAME, 140

@ Puts the light at r0 in a register, or leaves for a label if that is out of reach.
.macro isolume_light light=r5, outside=.Llight_outside
    asrs \light, r0, #12
    muls \light, \light, \light
    adds \light, \light, r4
    bcs \outside
    asrs \light, \light, #16
    lsls \light, \light, #2
    ldr \light, [r3, \light]
.endm

@ Does the same, but gives 0 out of reach, and steps to the next sample.
.macro isolume_sample light
    isolume_light \light, 8f
    b 9f
8:  movs \light, #0
9:  add r0, r12
.endm

@ Adds the light in r5 to a patch whose pixels in r6 are dark. If some covered pixels are lit and some
@ not, the patch becomes uneven. If all are lit, it leaves for `add`, and otherwise for `skip`.
@ It borrows r3, and reloads it afterwards.
.macro isolume_shadow_edge add, skip
    ldr r3, [sp, #{DARK_TO_COVER}]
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
    ldr r6, [sp, #{STRIP}]
    subs r5, r1, r6
    lsrs r5, r5, #2
    adds r5, r5, r6
    ldr r6, ={EXTRA_PIXELS}
    mov r3, lr
    strb r3, [r5, r6]
1:  ldr r3, [sp, #{TABLE_END}]
    b \skip
2:  ldr r3, [sp, #{TABLE_END}]
    b \add

    @ A second edge in one patch is rare enough to leave to Rust.
3:  mov r6, r12
    push {{r0-r2, r6}}
    ldr r0, [sp, #{STRIP} + 16]
    subs r1, r1, r0
    lsls r1, r1, #6
    orrs r1, r3
    movs r2, r5
    ldr r3, [sp, #{DETAILS} + 16]
    bl {add_to_uneven}
    pop {{r0-r2, r6}}
    mov r12, r6
    b 1b
.endm

    push {{r4-r7, lr}}
    sub sp, #L_FRAME
    mov r1, sp
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r2-r7}}
    stm r1!, {{r2-r7}}
    ldm r0!, {{r3-r6}}
    stm r1!, {{r3-r6}}
    ldr r3, [sp, #{TABLE_END}]
    ldr r7, [sp, #{ACROSS_BY_SAMPLE}]
    mov r12, r7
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
    adds r7, #{PATCHES}
    push {{r0, r1, r5, r7}}

@ r0, r1, r5 and r7 hold the first four arguments. Find the patches in both extent and tile.
.Llight_strip:
    asrs r5, r5, #12
    muls r5, r5, r5
    ldr r6, [sp, #{HEIGHT_LESS_REACH}]
    adds r4, r5, r6
    bcs .Llight_next_strip
    ldr r6, ={EXTENT}
    adds r6, r6, r1
    ldrb r2, [r6]
    ldrb r6, [r6, #1]
    ldr r5, [sp, #{FIRST_PATCH}]
    cmp r2, r5
    bge 1f
    movs r2, r5
1:  ldr r5, [sp, #{END_PATCH}]
    cmp r6, r5
    ble 2f
    movs r6, r5
2:  ldr r5, [sp, #{DARK_TO_SOFT}]
    cmp r5, #0
    bne .Llight_soft
.Llight_patches:
    lsls r5, r2, #2
    adds r1, r1, r5
    adds r7, r7, r6
    ldr r5, [sp, #{ACROSS_BY_PATCH}]
    cmp r5, r12
    bne .Llight_to_halved
    cmp r5, #0
    beq .Llight_sun
    muls r5, r2, r5
    adds r0, r0, r5
    subs r2, r2, r6
    bge .Llight_next_strip

.Llight_patch:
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
    bne .Llight_patch
    b .Llight_next_strip

    @ The first four arguments have been popped already.
.Llight_done:
    add sp, #L_FRAME - {ACROSS_BY_STRIP}
    pop {{r4-r7, pc}}

.Llight_soft:
    b .Lsoft_strip
.Llight_to_halved:
    b .Llight_halved

    @ Past the light's middle, the rest of the strip is further still.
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
    @ A second dark patch is likely to start a long run, so only its length is counted.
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
    b .Llight_patch

.Llight_edge:
    isolume_light
    isolume_shadow_edge .Llight_add, .Llight_skip

@ A sun gives every patch the same light, which stays in r0.
.Llight_sun:
    subs r2, r2, r6
    bge .Lsun_next_strip
    isolume_light r0, .Lsun_next_strip
.Lsun_patch:
    ldrb r6, [r7, r2]
    cmp r6, #0
    bne .Lsun_shadowed
.Lsun_add:
    ldr r6, [r1]
    adds r6, r6, r0
    stm r1!, {{r6}}
    adds r2, #1
    bne .Lsun_patch
.Lsun_next_strip:
    b .Llight_next_strip
.Lsun_shadowed:
    cmp r6, #255
    bne .Lsun_edge
.Lsun_skip:
    adds r1, #4
    adds r2, #1
    beq .Lsun_next_strip
    ldrb r6, [r7, r2]
    cmp r6, #255
    beq .Lsun_skip
    cmp r6, #0
    beq .Lsun_add
.Lsun_edge:
    movs r5, r0
    isolume_shadow_edge .Lsun_add, .Lsun_skip

@ The rest is for a steep light, which is sampled in each half of a patch.
.Llight_halved:
    muls r5, r2, r5
    adds r0, r0, r5
    subs r2, r2, r6
    bge .Lhalves_next_strip
    ldr r5, [sp, #{STRIP}]
    adds r5, r5, r6
    ldr r6, ={EXTRA_PIXELS}
    adds r5, r5, r6
    str r5, [sp, #L_PIXELS_END]
.Lhalves_patch:
    ldrb r6, [r7, r2]
    cmp r6, #0
    bne .Lhalves_shadowed
.Lhalves_lit:
    isolume_light r5, .Lhalves_left_outside
.Lhalves_right:
    add r0, r12
    isolume_light r6, .Lhalves_right_outside
.Lhalves_add:
    add r0, r12
    subs r6, r6, r5
    beq .Lhalves_alike
    mov lr, r6
    ldr r6, [r1]
    adds r5, r5, r6
    bmi .Lhalves_uneven
    ldr r6, ={UNEVEN} | {HALVED}
    orrs r5, r6
    stm r1!, {{r5}}
    ldr r5, [sp, #L_PIXELS_END]
    movs r6, #{RIGHT_HALF}
    strb r6, [r5, r2]
    mov r6, lr
    movs r5, #{EXTRAS} - 4
    str r6, [r1, r5]
.Lhalves_advance:
    adds r2, #1
    bne .Lhalves_patch
.Lhalves_next_strip:
    b .Llight_next_strip

.Lhalves_left_outside:
    movs r5, #0
    cmp r0, #0
    blt .Lhalves_right
    b .Llight_next_strip
.Lhalves_right_outside:
    movs r6, #0
    b .Lhalves_add

.Lhalves_alike:
    ldr r6, [r1]
    adds r6, r6, r5
    stm r1!, {{r6}}
    b .Lhalves_advance

    @ r6 is the old sum, r5 the new one, and lr the right half's light less the left's.
.Lhalves_uneven:
    lsls r6, r6, #1
    bpl 1f
    stm r1!, {{r5}}
    movs r5, #{EXTRAS} - 4
    ldr r6, [r1, r5]
    add r6, lr
    str r6, [r1, r5]
    b .Lhalves_advance
1:  ldr r6, [r1]
    subs r5, r5, r6
    mov r6, lr
    adds r6, r6, r5
    movs r3, #255
    b .Lhalves_in_detail

    @ The pixels in r6 are dark.
.Lhalves_shadowed:
    ldr r5, [sp, #{DARK_TO_COVER}]
    adds r5, r5, r7
    ldrb r5, [r5, r2]
    bics r5, r6
    bne 2f
    add r0, r12
    add r0, r12
1:  adds r1, #4
    b .Lhalves_advance
2:  mov lr, r5
    ldr r5, [sp, #{DARK_TO_COVER}]
    adds r5, r5, r7
    ldrb r5, [r5, r2]
    tst r5, r6
    beq .Lhalves_lit
    isolume_sample r5
    isolume_sample r6
    cmn r5, r6
    beq 1b
    mov r3, lr

    @ The pixels in r3 get the lights in r5 and r6.
.Lhalves_in_detail:
    push {{r5, r6}}
    mov r6, r12
    push {{r0-r2, r6}}
    ldr r0, [sp, #{STRIP} + 24]
    subs r1, r1, r0
    lsls r1, r1, #6
    orrs r1, r3
    add r2, sp, #16
    ldr r3, [sp, #{DETAILS} + 24]
    bl {add_halves_in_detail}
    pop {{r0-r3, r5, r6}}
    mov r12, r3
    ldr r3, [sp, #{TABLE_END}]
    b 1b

.ltorg
