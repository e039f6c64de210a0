#include "compiler/target/form.h"
#include "compiler/target/target.h"

namespace hexart::compiler {

ArgumentLayout place_arguments(const CallingConvention& convention, Type word_type, std::span<const Type> types) {
  constexpr uint32_t kStackArgumentSize = 8;
  ArgumentLayout layout;
  uint32_t cores = 0;
  uint32_t floats = 0;
  const auto place = [&](Type type) {
    if (is_float(type) && floats < convention.float_argument_count) {
      layout.places.push_back(Location::of_reg(float_reg(convention.float_arguments[floats++])));
    } else if (!is_float(type) && cores < convention.core_argument_count) {
      layout.places.push_back(Location::of_reg(convention.core_arguments[cores++]));
    } else {
      layout.places.push_back({Location::Kind::slot, layout.stack_size});
      layout.stack_size += kStackArgumentSize;
    }
  };
  for (const Type type : types) {
    place(type);
    if (type == Type::I64 && word_type == Type::I32) place(type);
  }
  return layout;
}

ArgumentLayout Target::place_c_arguments(std::span<const Type> types) const {
  return place_arguments(c_convention(), word_type(), types);
}

}  // namespace hexart::compiler
