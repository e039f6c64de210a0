// Making, reading and writing arrays.

// Declares `array` and `index` from operands B and C, and checks them.
#define CHECKED_INDEX()                    \
  Array* array = ARRAY(b);                 \
  const uint32_t index = GET(uint32_t, c); \
  NULL_CHECK(array);                       \
  if (UNLIKELY(index >= static_cast<uint32_t>(array->length))) goto index_out_of_bounds

#define ELEMENT(type) \
  (reinterpret_cast<type*>(reinterpret_cast<uint8_t*>(array) + Array::data_offset(sizeof(type) == 8 ? 3 : 0))[index])

#define ARRAY_GET(element_type, register_type)    \
  {                                               \
    CHECKED_INDEX();                              \
    SET(register_type, a, ELEMENT(element_type)); \
    ADVANCE(SiteOp);                              \
  }
#define STEP_Aget ARRAY_GET(uint32_t, uint32_t)
#define STEP_AgetWide ARRAY_GET(uint64_t, uint64_t)
#define STEP_AgetBoolean ARRAY_GET(uint8_t, uint32_t)
#define STEP_AgetByte ARRAY_GET(int8_t, int32_t)
#define STEP_AgetChar ARRAY_GET(uint16_t, uint32_t)
#define STEP_AgetShort ARRAY_GET(int16_t, int32_t)

#define ARRAY_PUT(name, element_type, register_type)                          \
  name : {                                                                    \
    CHECKED_INDEX();                                                          \
    ELEMENT(element_type) = static_cast<element_type>(GET(register_type, a)); \
    NEXT(SiteOp);                                                             \
  }

AgetObject:
STEPPING(Aget)
STEPPING(AgetWide)
STEPPING(AgetBoolean)
AgetByteOrBoolean:
STEPPING(AgetByte)
STEPPING(AgetChar)
STEPPING(AgetShort)

ARRAY_PUT(Aput, uint32_t, uint32_t)
ARRAY_PUT(AputWide, uint64_t, uint64_t)
AputBoolean:
ARRAY_PUT(AputByte, uint8_t, uint32_t)
AputChar:
ARRAY_PUT(AputShort, uint16_t, uint32_t)

AputByteOrBoolean: {
  CHECKED_INDEX();
  const uint32_t mask = array->klass->component->basic_type == BasicType::boolean ? 1 : 0xff;
  ELEMENT(uint8_t) = static_cast<uint8_t>(GET(uint32_t, a) & mask);
  NEXT(SiteOp);
}

AputObject: {
  CHECKED_INDEX();
  if (Object* value = OBJECT(a)) {
    PROFILE_CLASS(value->klass);
    if (UNLIKELY(!value->klass->is_subtype_of(array->klass->component))) {
      failed = Speculation::store_succeeds;
      goto check_failed;
    }
  } else {
    PROFILE_NULL();
  }
  ARRAY(b)->set_element(GET(int32_t, c), OBJECT(a));
  NEXT(SiteOp);
}

index_out_of_bounds:
  failed = Speculation::in_bounds;
  goto check_failed;

#define STEP_ArrayLength             \
  NULL_CHECK(ARRAY(b));              \
  SET(int32_t, a, ARRAY(b)->length); \
  ADVANCE(SiteOp)
STEPPING(ArrayLength)

NewArray:
  if (UNLIKELY(GET(int32_t, b) < 0)) {
    failed = Speculation::nonnegative_size;
    goto check_failed;
  }
  SAVE();
  SET(uint32_t, a, low_address(OR_THROW(allocate_array(self, op->c_as<Class>(), GET(int32_t, b)))));
  NEXT(SiteOp);

FilledNewArray:
MultiNewArray:
  SAVE();
  SET(uint32_t, a, low_address(OR_THROW(make_array_from_arguments(self, op->c_as<Class>()))));
  NEXT(SiteOp);

FillArrayData:
  NULL_CHECK(ARRAY(a));
  SAVE();
  OR_THROW(fill_array_data(self, ARRAY(a), instruction_at(FRAME->method, SITE->pc).array_data()));
  NEXT(SiteOp);
