#include "textflag.h"

// func Lines(a0, a1, a2, a3, a4, a5, a6, a7 uintptr)
TEXT ·Lines(SB), NOSPLIT, $0-64
	MOVQ       a0+0(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a1+8(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a2+16(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a3+24(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a4+32(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a5+40(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a6+48(FP), AX
	PREFETCHT0 (AX)
	MOVQ       a7+56(FP), AX
	PREFETCHT0 (AX)
	RET

// func Line(address uintptr)
TEXT ·Line(SB), NOSPLIT, $0-8
	MOVQ       address+0(FP), AX
	PREFETCHT0 (AX)
	RET
