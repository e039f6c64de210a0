// The leaf functions that stand in for a 32-bit machine's missing instructions.
#include "runtime/arithmetic.h"
#include "runtime/code/leaf_functions.h"
#include "runtime/ptr.h"

namespace hexart::leaf {

int64_t long_divide(int64_t dividend, int64_t divisor) { return divide(dividend, divisor); }
int64_t long_remainder(int64_t dividend, int64_t divisor) { return remainder(dividend, divisor); }
uint64_t long_divide_unsigned(uint64_t dividend, uint64_t divisor) { return dividend / divisor; }
uint64_t long_remainder_unsigned(uint64_t dividend, uint64_t divisor) { return dividend % divisor; }

float long_to_float(int64_t value) { return static_cast<float>(value); }
double long_to_double(int64_t value) { return static_cast<double>(value); }
int64_t double_to_long(double value) { return to_integer<int64_t>(value); }

uint64_t atomic_load_long(uint32_t address) { return __atomic_load_n(at_address<uint64_t>(address), __ATOMIC_SEQ_CST); }

uint64_t atomic_exchange_long(uint32_t address, uint64_t value) {
  return __atomic_exchange_n(at_address<uint64_t>(address), value, __ATOMIC_SEQ_CST);
}

uint64_t atomic_add_long(uint32_t address, uint64_t addend) {
  return __atomic_fetch_add(at_address<uint64_t>(address), addend, __ATOMIC_SEQ_CST);
}

uint64_t atomic_compare_exchange_long(uint32_t address, uint64_t value, uint64_t expected) {
  __atomic_compare_exchange_n(at_address<uint64_t>(address), &expected, value, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  return expected;
}

}  // namespace hexart::leaf
