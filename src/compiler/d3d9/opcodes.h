/* Direct3D 9's bytecode, for those who write it and those who read it: tokens, opcodes, registers and comment blocks.
 * Everything is little-endian 32-bit words. */
#ifndef TASSEL_COMPILER_D3D9_OPCODES_H
#define TASSEL_COMPILER_D3D9_OPCODES_H

#include "core/base.h"

/* A shader starts with one of these plus major << 8 and minor. */
#define TSLI_D3D_VERTEX_VERSION 0xFFFE0000u
#define TSLI_D3D_PIXEL_VERSION 0xFFFF0000u
#define TSLI_D3D_PRESHADER_VERSION 0x46580000u
#define TSLI_D3D_EFFECT_VERSION 0xFEFF0901u
#define TSLI_D3D_VERTEX_SAMPLER 257 /* the index, in a state, of a vertex shader's s0 */

/* The low half of an instruction's first word. Bits 16 to 23 hold its control, and 24 to 27 the number of words that
 * follow, from Shader Model 2 on. */
typedef enum tsli_d3d_opcode {
    TSLI_D3D_NOP,
    TSLI_D3D_MOV,
    TSLI_D3D_ADD,
    TSLI_D3D_SUB,
    TSLI_D3D_MAD,
    TSLI_D3D_MUL,
    TSLI_D3D_RCP,
    TSLI_D3D_RSQ,
    TSLI_D3D_DP3,
    TSLI_D3D_DP4,
    TSLI_D3D_MIN,
    TSLI_D3D_MAX,
    TSLI_D3D_SLT,
    TSLI_D3D_SGE,
    TSLI_D3D_EXP,
    TSLI_D3D_LOG,
    TSLI_D3D_LIT,
    TSLI_D3D_DST,
    TSLI_D3D_LRP,
    TSLI_D3D_FRC,
    TSLI_D3D_M4X4,
    TSLI_D3D_M4X3,
    TSLI_D3D_M3X4,
    TSLI_D3D_M3X3,
    TSLI_D3D_M3X2,
    TSLI_D3D_CALL,
    TSLI_D3D_CALLNZ,
    TSLI_D3D_LOOP,
    TSLI_D3D_RET,
    TSLI_D3D_ENDLOOP,
    TSLI_D3D_LABEL,
    TSLI_D3D_DCL,
    TSLI_D3D_POW,
    TSLI_D3D_CRS,
    TSLI_D3D_SGN,
    TSLI_D3D_ABS,
    TSLI_D3D_NRM,
    TSLI_D3D_SINCOS,
    TSLI_D3D_REP,
    TSLI_D3D_ENDREP,
    TSLI_D3D_IF,
    TSLI_D3D_IFC,
    TSLI_D3D_ELSE,
    TSLI_D3D_ENDIF,
    TSLI_D3D_BREAK,
    TSLI_D3D_BREAKC,
    TSLI_D3D_MOVA,
    TSLI_D3D_DEFB,
    TSLI_D3D_DEFI,
    TSLI_D3D_TEXCOORD = 64,
    TSLI_D3D_TEXKILL,
    TSLI_D3D_TEXLD,
    TSLI_D3D_TEXBEM,
    TSLI_D3D_TEXBEML,
    TSLI_D3D_TEXREG2AR,
    TSLI_D3D_TEXREG2GB,
    TSLI_D3D_TEXM3X2PAD,
    TSLI_D3D_TEXM3X2TEX,
    TSLI_D3D_TEXM3X3PAD,
    TSLI_D3D_TEXM3X3TEX,
    TSLI_D3D_TEXM3X3SPEC = 76,
    TSLI_D3D_TEXM3X3VSPEC,
    TSLI_D3D_EXPP,
    TSLI_D3D_LOGP,
    TSLI_D3D_CND,
    TSLI_D3D_DEF,
    TSLI_D3D_TEXREG2RGB,
    TSLI_D3D_TEXDP3TEX,
    TSLI_D3D_TEXM3X2DEPTH,
    TSLI_D3D_TEXDP3,
    TSLI_D3D_TEXM3X3,
    TSLI_D3D_TEXDEPTH,
    TSLI_D3D_CMP,
    TSLI_D3D_BEM,
    TSLI_D3D_DP2ADD,
    TSLI_D3D_DSX,
    TSLI_D3D_DSY,
    TSLI_D3D_TEXLDD,
    TSLI_D3D_SETP,
    TSLI_D3D_TEXLDL,
    TSLI_D3D_BREAKP,
    TSLI_D3D_PHASE = 0xFFFD,
    TSLI_D3D_COMMENT = 0xFFFE, /* bits 16 to 30 count the words that follow */
    TSLI_D3D_END = 0xFFFF
} tsli_d3d_opcode;

/* The control of IFC, BREAKC and SETP, and that of TEXLD. */
enum { TSLI_D3D_GT = 1, TSLI_D3D_EQ, TSLI_D3D_GE, TSLI_D3D_LT, TSLI_D3D_NE, TSLI_D3D_LE };
enum { TSLI_D3D_PROJECT = 1, TSLI_D3D_BIAS };

/* An operand has its number in bits 0 to 10, and its kind in bits 28 to 30 and, above those, 11 and 12. */
typedef enum tsli_d3d_register {
    TSLI_D3D_TEMP,
    TSLI_D3D_INPUT,
    TSLI_D3D_CONST,
    TSLI_D3D_ADDRESS,                    /* in a vertex shader */
    TSLI_D3D_TEXTURE = TSLI_D3D_ADDRESS, /* in a pixel shader */
    TSLI_D3D_RASTOUT,                    /* oPos, oFog, oPts */
    TSLI_D3D_ATTROUT,
    TSLI_D3D_OUTPUT, /* oT# before vs_3_0 */
    TSLI_D3D_CONSTINT,
    TSLI_D3D_COLOROUT,
    TSLI_D3D_DEPTHOUT,
    TSLI_D3D_SAMPLER,
    TSLI_D3D_CONST2,
    TSLI_D3D_CONST3,
    TSLI_D3D_CONST4,
    TSLI_D3D_CONSTBOOL,
    TSLI_D3D_COUNTER, /* aL */
    TSLI_D3D_HALF_TEMP,
    TSLI_D3D_MISC, /* vPos, vFace */
    TSLI_D3D_LABEL_NAME,
    TSLI_D3D_PREDICATE
} tsli_d3d_register;

#define TSLI_D3D_RELATIVE (1u << 13) /* from Shader Model 2 on, a word that names the address register follows */

/* A destination has its mask in bits 16 to 19, and these in bits 20 to 23. */
enum { TSLI_D3D_SATURATE = 1, TSLI_D3D_PARTIAL = 2, TSLI_D3D_CENTROID = 4 };

/* A source has its swizzle in bits 16 to 23, and one of these, or one of Shader Model 1's, in bits 24 to 27. */
enum { TSLI_D3D_NEGATED = 1, TSLI_D3D_ABSOLUTE = 11, TSLI_D3D_ABSOLUTE_NEGATED = 12, TSLI_D3D_INVERTED = 13 };

/* Bits 27 to 30 of the word that declares a sampler. */
enum { TSLI_D3D_2D = 2, TSLI_D3D_CUBE, TSLI_D3D_VOLUME };

typedef struct tsli_d3d_op {
    const char *name;
    /* Operands in Shader Model 3, or in the first model that has the opcode. SINCOS has two more sources in Shader
     * Model 2; TEXLD has no source before ps_1_4, and there it and TEXCOORD have one. DCL has a word before its
     * destination, and DEF, DEFI and DEFB have their values after it. */
    uint8_t destinations, sources;
    uint8_t slots; /* see tsli_d3d_slots */
    bool is_texture;
} tsli_d3d_op;

/* Null if there is none. */
const tsli_d3d_op *tsli_d3d_op_of(uint32_t opcode);

/* The slots that Microsoft documents for the instruction whose first word is `token`, in a shader whose first word is
 * `version`. `is_cube` says whether its sampler, if it has one, is a cube. */
uint32_t tsli_d3d_slots(uint32_t token, uint32_t version, bool is_cube);

/* ---- Comment blocks, by their first word ---- */

#define TSLI_D3D_TAG(a, b, c, d) ((uint32_t)(a) | (uint32_t)(b) << 8 | (uint32_t)(c) << 16 | (uint32_t)(d) << 24)
#define TSLI_D3D_CTAB TSLI_D3D_TAG('C', 'T', 'A', 'B') /* the constant table */
#define TSLI_D3D_PRES TSLI_D3D_TAG('P', 'R', 'E', 'S') /* a preshader: its version, and blocks of its own */
#define TSLI_D3D_PRSI TSLI_D3D_TAG('P', 'R', 'S', 'I') /* the registers that it writes */
#define TSLI_D3D_CLIT TSLI_D3D_TAG('C', 'L', 'I', 'T') /* its literals, as doubles */
#define TSLI_D3D_FXLC TSLI_D3D_TAG('F', 'X', 'L', 'C') /* its instructions */
#define TSLI_D3D_MAX_COMMENT 0x7FFF                    /* words */

/* Ours. It stands among the instructions, and those up to the next such block come from one line of source. After the
 * tag come the line's number, its file's path and its text. Both strings are terminated UTF-8, and zeros fill the last
 * word. An empty path means that of the block before. */
#define TSLI_D3D_TSLD TSLI_D3D_TAG('T', 'S', 'L', 'D')

/* ---- Types, in constant tables and in effects ---- */

enum {
    TSLI_D3D_CLASS_SCALAR,
    TSLI_D3D_CLASS_VECTOR,
    TSLI_D3D_CLASS_ROWS,
    TSLI_D3D_CLASS_COLUMNS,
    TSLI_D3D_CLASS_OBJECT,
    TSLI_D3D_CLASS_STRUCT
};

enum {
    TSLI_D3D_TYPE_VOID,
    TSLI_D3D_TYPE_BOOL,
    TSLI_D3D_TYPE_INT,
    TSLI_D3D_TYPE_FLOAT,
    TSLI_D3D_TYPE_STRING,
    TSLI_D3D_TYPE_TEXTURE,      /* and then 1D, 2D, 3D and CUBE */
    TSLI_D3D_TYPE_SAMPLER = 10, /* likewise */
    TSLI_D3D_TYPE_PIXEL_SHADER = 15,
    TSLI_D3D_TYPE_VERTEX_SHADER
};

/* The registers that an entry of a constant table lies in. */
typedef enum tsli_d3d_set {
    TSLI_D3D_SET_BOOL,
    TSLI_D3D_SET_INT,
    TSLI_D3D_SET_FLOAT,
    TSLI_D3D_SET_SAMPLER
} tsli_d3d_set;

/* ---- Preshaders ---- */

/* Bits 20 to 30 of an instruction's first word, whose low half counts its components. The number of sources follows,
 * then the sources and the destination. Each is a count of indexes, a table and an offset for each index, and its own
 * table and offset. Offsets count components. */
typedef enum tsli_pres_opcode {
    TSLI_PRES_MOV = 0x100,
    TSLI_PRES_NEG,
    TSLI_PRES_RCP = 0x103,
    TSLI_PRES_FRC,
    TSLI_PRES_EXP,
    TSLI_PRES_LOG,
    TSLI_PRES_RSQ,
    TSLI_PRES_SIN,
    TSLI_PRES_COS,
    TSLI_PRES_ASIN,
    TSLI_PRES_ACOS,
    TSLI_PRES_ATAN,
    TSLI_PRES_MIN = 0x200,
    TSLI_PRES_MAX,
    TSLI_PRES_LT,
    TSLI_PRES_GE,
    TSLI_PRES_ADD,
    TSLI_PRES_MUL,
    TSLI_PRES_ATAN2,
    TSLI_PRES_DIV = 0x208,
    TSLI_PRES_CMP = 0x300,
    TSLI_PRES_MOVC,
    TSLI_PRES_DOT = 0x500,
    TSLI_PRES_NOISE = 0x502,
    TSLI_PRES_DOTSWIZ = 0x70E
} tsli_pres_opcode;

#define TSLI_PRES_SCALAR 0x80000000u /* the first source is one component, which serves for all */

typedef enum tsli_pres_table {
    TSLI_PRES_LITERAL = 1,
    TSLI_PRES_INPUT,
    TSLI_PRES_OUTPUT = 4,
    TSLI_PRES_BOOL_OUTPUT,
    TSLI_PRES_INT_OUTPUT,
    TSLI_PRES_TEMP
} tsli_pres_table;

/* Null if there is none. */
const char *tsli_pres_name(uint32_t opcode);

#endif
