// Moves, constants, conversions, arithmetic and comparisons.

#define STEP_Move SET(uint32_t, a, GET(uint32_t, b)), ADVANCE(Op)
MoveObject:
STEPPING(Move)

MoveWide:
  SET(uint64_t, a, GET(uint64_t, b));
  NEXT(Op);

#define STEP_Const SET(uint32_t, a, op->c), ADVANCE(Op)
STEPPING(Const)

#define STEP_ConstWide SET(uint64_t, a, uint64_t{SITE->extra} << 32 | op->c), ADVANCE(SiteOp)
STEPPING(ConstWide)

// In these, the expression computes A from `x`, which is B, and `y`, which is C or the literal.

#define UNARY(name, from, to, expression)    \
  name : {                                   \
    const from x = GET(from, b);             \
    SET(to, a, static_cast<to>(expression)); \
    NEXT(Op);                                \
  }

UNARY(NegInt, uint32_t, uint32_t, 0 - x)
UNARY(NotInt, uint32_t, uint32_t, ~x)
UNARY(NegLong, uint64_t, uint64_t, 0 - x)
UNARY(NotLong, uint64_t, uint64_t, ~x)
UNARY(NegFloat, uint32_t, uint32_t, x ^ (1U << 31))
UNARY(NegDouble, uint64_t, uint64_t, x ^ (uint64_t{1} << 63))
UNARY(IntToLong, int32_t, int64_t, x)
UNARY(IntToFloat, int32_t, float, x)
UNARY(IntToDouble, int32_t, double, x)
UNARY(LongToInt, int64_t, int32_t, x)
UNARY(LongToFloat, int64_t, float, x)
UNARY(LongToDouble, int64_t, double, x)
UNARY(FloatToInt, float, int32_t, to_integer<int32_t>(x))
UNARY(FloatToLong, float, int64_t, to_integer<int64_t>(x))
UNARY(FloatToDouble, float, double, x)
UNARY(DoubleToInt, double, int32_t, to_integer<int32_t>(x))
UNARY(DoubleToLong, double, int64_t, to_integer<int64_t>(x))
UNARY(DoubleToFloat, double, float, x)
UNARY(IntToByte, int32_t, int32_t, static_cast<int8_t>(x))
UNARY(IntToChar, int32_t, int32_t, static_cast<uint16_t>(x))
UNARY(IntToShort, int32_t, int32_t, static_cast<int16_t>(x))

#define BINARY(name, type, second, expression) \
  name : {                                     \
    const type x = GET(type, b);               \
    const auto y = second;                     \
    SET(type, a, expression);                  \
    NEXT(Op);                                  \
  }

#define DIVISION(name, type, second, function)   \
  name : {                                       \
    const type y = second;                       \
    if (UNLIKELY(y == 0)) goto division_by_zero; \
    SET(type, a, function(GET(type, b), y));     \
    NEXT(SiteOp);                                \
  }

// Those that int, long and the literal forms all have. A shift's distance is always an int.
#define INTEGER_OPERATIONS(suffix, unsigned_type, signed_type, second, distance) \
  BINARY(Mul##suffix, unsigned_type, second, x * y)                               \
  BINARY(Or##suffix, unsigned_type, second, x | y)                               \
  BINARY(Xor##suffix, unsigned_type, second, x ^ y)                              \
  BINARY(Shl##suffix, unsigned_type, distance, x << y % (8 * sizeof(x)))         \
  BINARY(Shr##suffix, signed_type, distance, x >> y % (8 * sizeof(x)))           \
  BINARY(Ushr##suffix, unsigned_type, distance, x >> y % (8 * sizeof(x)))        \
  DIVISION(Div##suffix, signed_type, static_cast<signed_type>(second), divide)   \
  DIVISION(Rem##suffix, signed_type, static_cast<signed_type>(second), hexart::remainder)

#define ADDITIONS(suffix, type)                  \
  BINARY(Add##suffix, type, GET(type, c), x + y) \
  BINARY(Sub##suffix, type, GET(type, c), x - y)

#define FLOAT_OPERATIONS(suffix, type)           \
  ADDITIONS(suffix, type)                        \
  BINARY(Mul##suffix, type, GET(type, c), x * y)  \
  BINARY(Div##suffix, type, GET(type, c), x / y) \
  BINARY(Rem##suffix, type, GET(type, c), std::fmod(x, y))

#define STEP_AddInt SET(uint32_t, a, GET(uint32_t, b) + GET(uint32_t, c)), ADVANCE(Op)
STEPPING(AddInt)
BINARY(SubInt, uint32_t, GET(uint32_t, c), x - y)
BINARY(AndInt, uint32_t, GET(uint32_t, c), x & y)
INTEGER_OPERATIONS(Int, uint32_t, int32_t, GET(uint32_t, c), GET(uint32_t, c))

ADDITIONS(Long, uint64_t)
BINARY(AndLong, uint64_t, GET(uint64_t, c), x & y)
INTEGER_OPERATIONS(Long, uint64_t, int64_t, GET(uint64_t, c), GET(uint32_t, c))

#define STEP_AndIntLit SET(uint32_t, a, GET(uint32_t, b) & op->c), ADVANCE(Op)
STEPPING(AndIntLit)
INTEGER_OPERATIONS(IntLit, uint32_t, int32_t, op->c, op->c)
BINARY(RsubIntLit, uint32_t, op->c, y - x)

FLOAT_OPERATIONS(Float, float)
FLOAT_OPERATIONS(Double, double)

#define STEP_AddIntLit SET(uint32_t, a, GET(uint32_t, b) + op->c), ADVANCE(Op)
STEPPING(AddIntLit)

division_by_zero:
  failed = Speculation::nonzero_divisor;
  goto check_failed;

#define STEP_COMPARISON(type, function)                  \
  SET(int32_t, a, function(GET(type, b), GET(type, c))); \
  ADVANCE(Op)
#define STEP_CmpLong STEP_COMPARISON(int64_t, compare_low)
#define STEP_CmplFloat STEP_COMPARISON(float, compare_low)
#define STEP_CmpgFloat STEP_COMPARISON(float, compare_high)
#define STEP_CmplDouble STEP_COMPARISON(double, compare_low)
#define STEP_CmpgDouble STEP_COMPARISON(double, compare_high)

STEPPING(CmpLong)
STEPPING(CmplFloat)
STEPPING(CmpgFloat)
STEPPING(CmplDouble)
STEPPING(CmpgDouble)
