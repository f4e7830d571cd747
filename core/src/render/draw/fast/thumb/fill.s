@ Fills r1 strips of 16 words, from r0 on, with r2.

    push {{r4, r5, lr}}
    movs r3, r2
    movs r4, r2
    movs r5, r2
1:  stm r0!, {{r2-r5}}
    stm r0!, {{r2-r5}}
    stm r0!, {{r2-r5}}
    stm r0!, {{r2-r5}}
    subs r1, #1
    bne 1b
    pop {{r4, r5, pc}}
