// Instance and static fields. C is the offset from the object, which for a static field is as if null.

#define INSTANCE_GET(field_type, register_type) \
  NULL_CHECK(OBJECT(b));                        \
  SET(register_type, a, load<field_type>(OBJECT(b)->slot<void>(op->c))), ADVANCE(SiteOp)
#define STATIC_GET(field_type, register_type) SET(register_type, a, load<field_type>(op->c_as<void>())), ADVANCE(SiteOp)

#define FIELD_GET(suffix, field_type, register_type)      \
  Iget##suffix : INSTANCE_GET(field_type, register_type); \
  DISPATCH();                                             \
  Sget##suffix : STATIC_GET(field_type, register_type);   \
  DISPATCH();

#define STEP_Iget INSTANCE_GET(uint32_t, uint32_t)
#define STEP_IgetBoolean INSTANCE_GET(uint8_t, uint32_t)
#define STEP_IgetByte INSTANCE_GET(int8_t, int32_t)
#define STEP_Sget STATIC_GET(uint32_t, uint32_t)
#define STEP_SgetBoolean STATIC_GET(uint8_t, uint32_t)

#define FIELD_PUT(suffix, field_type, register_type)                                      \
  Iput##suffix : {                                                                        \
    NULL_CHECK(OBJECT(b));                                                                \
    store(OBJECT(b)->slot<void>(op->c), static_cast<field_type>(GET(register_type, a)));  \
    NEXT(SiteOp);                                                                         \
  }                                                                                       \
  Sput##suffix : store(op->c_as<void>(), static_cast<field_type>(GET(register_type, a))); \
  NEXT(SiteOp);

FIELD_GET(, uint32_t, uint32_t)
FIELD_GET(Wide, uint64_t, uint64_t)
FIELD_GET(Boolean, uint8_t, uint32_t)
FIELD_GET(Byte, int8_t, int32_t)
FIELD_GET(Char, uint16_t, uint32_t)
FIELD_GET(Short, int16_t, int32_t)

FIELD_PUT(, uint32_t, uint32_t)
FIELD_PUT(Wide, uint64_t, uint64_t)
FIELD_PUT(Boolean, uint8_t, uint32_t)
FIELD_PUT(Byte, uint8_t, uint32_t)
FIELD_PUT(Char, uint16_t, uint32_t)
FIELD_PUT(Short, uint16_t, uint32_t)

IputObject:
  NULL_CHECK(OBJECT(b));
  OBJECT(b)->set(op->c, OBJECT(a));
  NEXT(SiteOp);

SputObject:
  op->c_as<Root>()->store_release(OBJECT(a));
  NEXT(SiteOp);

#define VOLATILE_GET(address)                                                             \
  {                                                                                       \
    const BasicType type = SITE->extra_as<Field>()->type;                                 \
    if (type == BasicType::reference || type == BasicType::int32) {                       \
      SET(uint32_t, a, __atomic_load_n(at_address<uint32_t>(address), __ATOMIC_SEQ_CST)); \
    } else {                                                                              \
      store_result(registers + op->a, type, load_value(type, address, true));             \
    }                                                                                     \
    NEXT(SiteOp);                                                                         \
  }

// Reading two registers for a narrow value is harmless, since the frame ends in scratch ones.
#define VOLATILE_PUT(address)                                                         \
  store_value(SITE->extra_as<Field>()->type, address, Value{GET(uint64_t, a)}, true); \
  NEXT(SiteOp);

IgetVolatile:
  NULL_CHECK(OBJECT(b));
  VOLATILE_GET(GET(uint32_t, b) + op->c)

IputVolatile:
  NULL_CHECK(OBJECT(b));
  VOLATILE_PUT(GET(uint32_t, b) + op->c)

SgetVolatile:
  VOLATILE_GET(op->c)

SputVolatile:
  VOLATILE_PUT(op->c)

// B is the number of the real handler.
FieldWhileInitializing:
  if (!is_initializing(self, SITE->extra_as<Field>()->holder)) goto Link;
  goto* kHandlers[op->b];
