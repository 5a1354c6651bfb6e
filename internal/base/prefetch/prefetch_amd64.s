#include "textflag.h"

// func Lines(addresses []uintptr)
TEXT ·Lines(SB), NOSPLIT, $0-24
	MOVQ  addresses_base+0(FP), AX
	MOVQ  addresses_len+8(FP), BX
	TESTQ BX, BX
	JZ    done

next:
	MOVQ       (AX), CX
	PREFETCHT0 (CX)
	ADDQ       $8, AX
	DECQ       BX
	JNZ        next

done:
	RET
