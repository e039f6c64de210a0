// BigInteger's products, on limbs of a machine word. They go column by column, so that each sum stays in registers.
#include <algorithm>
#include <bit>
#include <boost/container/small_vector.hpp>

#include "runtime/code/leaf_arrays.h"
#include "runtime/code/leaf_functions.h"

namespace hexart::leaf {
namespace {

#ifdef __SIZEOF_INT128__
using Limb = uint64_t;
__extension__ using TwoLimbs = unsigned __int128;
#else
using Limb = uint32_t;
using TwoLimbs = uint64_t;
#endif

constexpr int kLimbBits = 8 * sizeof(Limb);
constexpr size_t kIntsPerLimb = sizeof(Limb) / sizeof(uint32_t);

constexpr size_t limbs_for(size_t ints) { return (ints + kIntsPerLimb - 1) / kIntsPerLimb; }

// The least significant limb comes first, whereas a BigInteger starts with its most significant int.
class Number {
 public:
  explicit Number(size_t limbs) : limbs_(limbs, boost::container::default_init) {}

  Number(const uint32_t* ints, size_t count) : Number(limbs_for(count)) {
    Limb* next = data();
    for (; count >= kIntsPerLimb; count -= kIntsPerLimb)
      *next++ = std::rotl(load<Limb>(ints + count - kIntsPerLimb), 32);
    if (count != 0) *next = ints[0];
  }

  Limb* data() { return limbs_.data(); }
  size_t size() const { return limbs_.size(); }

 private:
  boost::container::small_vector<Limb, 1024 / sizeof(Limb)> limbs_;
};

void write_ints(const Limb* limbs, uint32_t* ints, size_t count) {
  for (; count >= kIntsPerLimb; count -= kIntsPerLimb) store(ints + count - kIntsPerLimb, std::rotl(*limbs++, 32));
  if (count != 0) ints[0] = static_cast<uint32_t>(*limbs);
}

// A sum of three limbs' width.
struct Column {
  TwoLimbs low = 0;
  Limb high = 0;

  void add(TwoLimbs value) {
    low += value;
    high += low < value ? 1 : 0;
  }

  void add(const Column& other) {
    add(other.low);
    high += other.high;
  }

  // Adds a[i] * b[sum - i] for each i in [begin, end).
  void add_products(const Limb* a, const Limb* b, size_t sum, size_t begin, size_t end) {
#pragma GCC unroll 2
    for (size_t i = begin; i < end; ++i) add(TwoLimbs{a[i]} * b[sum - i]);
  }

  // What remains is the carry into the next column.
  Limb take_limb() {
    const auto limb = static_cast<Limb>(low);
    low = low >> kLimbBits | TwoLimbs{std::exchange(high, 0)} << kLimbBits;
    return limb;
  }
};

// The first i for which b[sum - i] exists.
size_t first_factor(size_t sum, size_t b_size) { return sum < b_size ? 0 : sum - b_size + 1; }

void add_product_column(Column& column, Number& a, Number& b, size_t sum) {
  column.add_products(a.data(), b.data(), sum, first_factor(sum, b.size()), std::min(sum + 1, a.size()));
}

// Each product of two different limbs occurs twice.
void add_square_column(Column& column, Number& a, size_t sum) {
  Column half;
  half.add_products(a.data(), a.data(), sum, first_factor(sum, a.size()), (sum + 1) / 2);
  column.add(half);
  column.add(half);
  if (sum % 2 == 0 && sum / 2 < a.size()) column.add(TwoLimbs{a.data()[sum / 2]} * a.data()[sum / 2]);
}

// Calls `use` with a function that adds one column of a product.
template <typename Use>
void with_product(const uint32_t* x, size_t x_count, const uint32_t* y, size_t y_count, Use use) {
  Number a(x, x_count);
  if (x == y && x_count == y_count) return use([&](Column& column, size_t sum) { add_square_column(column, a, sum); });
  Number b(y, y_count);
  use([&](Column& column, size_t sum) { add_product_column(column, a, b, sum); });
}

bool is_less(const Limb* a, const Limb* b, size_t size) {
  while (size > 1 && a[size - 1] == b[size - 1]) --size;
  return a[size - 1] < b[size - 1];
}

void subtract(Limb* a, const Limb* b, size_t size) {
  Limb borrow = 0;
  for (size_t i = 0; i < size; ++i) {
    const TwoLimbs difference = TwoLimbs{a[i]} - b[i] - borrow;
    a[i] = static_cast<Limb>(difference);
    borrow = static_cast<Limb>(difference >> kLimbBits) & 1;
  }
}

}  // namespace

int32_t multiply_ints(uint32_t x, int32_t x_count, uint32_t y, int32_t y_count, uint32_t product) {
  constexpr int32_t kMaxInts = 1 << 22;
  if (std::min(x_count, y_count) < 1 || std::max(x_count, y_count) > kMaxInts) return kLeafRefused;
  const uint32_t* first = run_of<uint32_t>(x, 0, x_count);
  const uint32_t* second = run_of<uint32_t>(y, 0, y_count);
  uint32_t* target = run_of<uint32_t>(product, 0, x_count + y_count);
  if (first == nullptr || second == nullptr || target == nullptr) return kLeafRefused;
  Number result(limbs_for(x_count + y_count));
  with_product(first, x_count, second, y_count, [&](auto add_column) {
    Column column;
    for (size_t sum = 0; sum < result.size(); ++sum) {
      add_column(column, sum);
      result.data()[sum] = column.take_limb();
    }
  });
  write_ints(result.data(), target, x_count + y_count);
  return 0;
}

int32_t multiply_montgomery(uint32_t x, uint32_t y, uint32_t modulus, int32_t count, int64_t inverse,
                            uint32_t product) {
  const uint32_t* first = run_of<uint32_t>(x, 0, count);
  const uint32_t* second = run_of<uint32_t>(y, 0, count);
  const uint32_t* divisor = run_of<uint32_t>(modulus, 0, count);
  uint32_t* target = run_of<uint32_t>(product, 0, count);
  if (first == nullptr || second == nullptr || divisor == nullptr || target == nullptr || count == 0 ||
      count % kIntsPerLimb != 0) {
    return kLeafRefused;
  }
  Number n(divisor, count);
  const size_t size = n.size();
  // First the multiple of the modulus that clears the product's lower half. The upper half then takes its place.
  Number result(size);
  Limb* limbs = result.data();
  Limb carry = 0;
  with_product(first, count, second, count, [&](auto add_column) {
    Column column;
    for (size_t sum = 0; sum < size; ++sum) {
      add_column(column, sum);
      column.add_products(limbs, n.data(), sum, 0, sum);
      limbs[sum] = static_cast<Limb>(column.low) * static_cast<Limb>(inverse);
      column.add(TwoLimbs{limbs[sum]} * n.data()[0]);
      column.take_limb();
    }
    for (size_t sum = size; sum < 2 * size; ++sum) {
      add_column(column, sum);
      column.add_products(limbs, n.data(), sum, sum - size + 1, size);
      limbs[sum - size] = column.take_limb();
    }
    carry = column.take_limb();
  });
  // One factor is less than the modulus, so the result is less than twice that.
  if (carry != 0 || !is_less(limbs, n.data(), size)) subtract(limbs, n.data(), size);
  write_ints(limbs, target, count);
  return 0;
}

}  // namespace hexart::leaf
