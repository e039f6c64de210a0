// The functions of Math and StrictMath that the interpreter and compiled code both get from C.
#pragma once

#include <cstdint>
#include <optional>

namespace hexart {

struct Method;

enum class MathFunction : uint8_t;

// What a method of Math or StrictMath computes, if it is one of these.
std::optional<MathFunction> math_function_of(const Method& method);
// A function of one operand ignores `b`. Never blocks.
double evaluate(MathFunction function, double a, double b);

}  // namespace hexart
