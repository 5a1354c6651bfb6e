#include "textflag.h"

// func Lines(a0, a1, a2, a3, a4, a5, a6, a7 uintptr)
TEXT ·Lines(SB), NOSPLIT, $0-64
	MOVD a0+0(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a1+8(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a2+16(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a3+24(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a4+32(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a5+40(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a6+48(FP), R0
	PRFM (R0), PLDL1KEEP
	MOVD a7+56(FP), R0
	PRFM (R0), PLDL1KEEP
	RET

// func Line(address uintptr)
TEXT ·Line(SB), NOSPLIT, $0-8
	MOVD address+0(FP), R0
	PRFM (R0), PLDL1KEEP
	RET
