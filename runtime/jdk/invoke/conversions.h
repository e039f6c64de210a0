// How a lambda adapts the arguments and the result of its implementation, by LambdaMetafactory's rules.
#pragma once

#include "runtime/jdk/invoke/generated_class.h"

namespace hexart {

// A strict adaptation is one that needs no cast. Neither type is void.
Result<bool> is_adaptable(Thread& self, Class* from, Class* to, bool strict);

// Converts a value of type `from`, which is checked to be a `claimed`, to type `to`.
Variable convert(MethodWriter& writer, Variable value, Class* from, Class* claimed, Class* to);
// A reference stays as it is.
Variable box(MethodWriter& writer, Variable value);

}  // namespace hexart
