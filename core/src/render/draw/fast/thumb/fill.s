@ Fills r1 strips of 16 words, from r0 on, with r2. Two strips take five stores.

    push {{r4-r7, lr}}
    movs r3, r2
    movs r4, r2
    movs r5, r2
    movs r6, r2
    movs r7, r2
    lsls r1, r1, #6
    adds r1, r1, r0
    mov r12, r1
    subs r1, r1, r0
    lsrs r1, r1, #7
    mov r1, r2
    bcc 1f
    stm r0!, {{r2-r5}}
    b 2f
1:  stm r0!, {{r1-r7}}
    stm r0!, {{r1-r7}}
    stm r0!, {{r2-r7}}
2:  stm r0!, {{r2-r7}}
    stm r0!, {{r2-r7}}
    cmp r0, r12
    bne 1b
    pop {{r4-r7, pc}}
