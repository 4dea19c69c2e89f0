//go:build !purego

#include "textflag.h"

// b[i] &^= other[i]>>by | other[i+1]<<(64-by), for the four words from i.
#define FOUR(i) \
	VMOVDQU (SI)(i*8), Y2;     \
	VMOVDQU 8(SI)(i*8), Y3;    \
	VPSRLQ  X0, Y2, Y2;        \
	VPSLLQ  X1, Y3, Y3;        \
	VPOR    Y2, Y3, Y2;        \
	VPANDN  (DI)(i*8), Y2, Y2; \
	VMOVDQU Y2, (DI)(i*8)

// func removeLoweredAVX2(b, other *uint64, words int, by uint)
TEXT ·removeLoweredAVX2(SB), NOSPLIT, $0-32
	MOVQ  b+0(FP), DI
	MOVQ  other+8(FP), SI
	MOVQ  words+16(FP), CX
	MOVQ  by+24(FP), AX
	MOVQ  $64, BX
	SUBQ  AX, BX
	VMOVQ AX, X0
	VMOVQ BX, X1
	SUBQ  $4, CX
	XORQ  AX, AX

loop:
	FOUR(AX)
	ADDQ $4, AX
	CMPQ AX, CX
	JLT  loop

	// The last four may overlap those before. Removing a number twice does no harm.
	FOUR(CX)
	VZEROUPPER
	RET
