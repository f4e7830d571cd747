@ Notes where each strip's covered patches start and end, and gives those patches the global light.
@
@ r0  the strip            r2, r3  the first patch, and the one past the last
@ r1  its cover            r4-r7   the global light
@ r12 its index            lr      not 0 once a patch is covered

    push {{r4-r7, lr}}
    ldm r2!, {{r3-r7}}
    push {{r3-r5}}
    mov r12, r6
    movs r4, r7
    movs r5, r7
    movs r6, #0
    mov lr, r6

1:  ldr r2, [sp, #{FIRST_PATCH}]
    ldr r3, [sp, #{END_PATCH}]
    @ Find the first and last words that are not empty, and then the end byte within each.
2:  ldr r6, [r1, r2]
    cmp r6, #0
    bne 3f
    adds r2, #4
    cmp r2, r3
    blt 2b
    movs r3, r2
    b 8f
3:  subs r3, #4
    ldr r7, [r1, r3]
    cmp r7, #0
    beq 3b
4:  adds r3, #1
    lsrs r7, r7, #8
    bne 4b
    @ Fill the sums, four patches at a time.
    push {{r0, r2, r6}}
    lsls r7, r2, #2
    adds r0, r0, r7
    movs r6, r4
    movs r7, r4
    subs r2, r3, r2
5:  stm r0!, {{r4-r7}}
    subs r2, #4
    bgt 5b
    pop {{r0, r2, r6}}
    lsls r7, r6, #24
    bne 7f
6:  adds r2, #1
    lsrs r6, r6, #8
    lsls r7, r6, #24
    beq 6b
7:  mov lr, r3
@ Store the extent, and move to the next strip.
8:  ldr r6, ={EXTENT}
    adds r0, r0, r6
    strb r2, [r0]
    strb r3, [r0, #1]
    mov r6, r12
    adds r0, #{STRIP_SIZE} - {EXTENT}
    adds r1, #{PATCHES}
    adds r6, #1
    mov r12, r6
    ldr r7, [sp, #{END_STRIP}]
    cmp r6, r7
    bne 1b

    mov r0, lr
    add sp, #12
    pop {{r4-r7, pc}}

.ltorg
