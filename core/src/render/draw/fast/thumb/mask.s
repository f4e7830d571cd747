@ Sets or clears a span on each of some rows of a mask. `isolume_apply` says which.
@
@ r0  the row's words      r2, r3  the span's ends, then their words
@ r1  the next span        r4, r5  the bits from each end on
@ r7  the table of those   r12     where the spans end

@ The table has 16 words for an upper row and then 16 for a lower.
.macro isolume_row
    ldm r1!, {{r2, r3}}
    cmp r2, r3
    bge 3f
    lsls r4, r2, #28
    lsrs r4, r4, #26
    ldr r4, [r7, r4]
    lsls r5, r3, #28
    lsrs r5, r5, #26
    ldr r5, [r7, r5]
    lsrs r6, r2, #4
    lsls r2, r6, #2
    adds r2, r2, r0
    lsrs r3, r3, #4
    subs r3, r3, r6
    beq 2f
    ldr r6, [r2]
    isolume_apply
    stm r2!, {{r6}}
    ldr r4, [r7]
    subs r3, #1
    beq 2f
1:  ldr r6, [r2]
    isolume_apply
    stm r2!, {{r6}}
    subs r3, #1
    bne 1b
2:  eors r4, r5
    ldr r6, [r2]
    isolume_apply
    str r6, [r2]
3:  cmp r1, r12
.endm

    push {{r4-r7, lr}}
    mov r12, r2
    ldr r7, ={FROM}
    cmp r3, #0
    bne 5f
4:  isolume_row
    beq 6f
5:  adds r7, #64
    isolume_row
    beq 6f
    subs r7, #64
    adds r0, #{CELLS}
    b 4b
6:  pop {{r4-r7, pc}}

.ltorg
.purgem isolume_row
.purgem isolume_apply
