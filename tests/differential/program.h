// A random program while it is being written: its class, the members that its code may use, and its dice.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <set>
#include <string_view>
#include <vector>

#include "libdexfile/synthetic_class.h"

namespace hexart::differential {

// A descriptor.
using Type = std::string_view;

constexpr Type kInt = "I", kLong = "J", kFloat = "F", kDouble = "D";
constexpr Type kSelf = "LRandomProgram;", kBox = "LBox;";
constexpr Type kObject = "Ljava/lang/Object;", kInteger = "Ljava/lang/Integer;";
constexpr Type kPrimitives[] = {kInt, kLong, kFloat, kDouble, "Z", "B", "C", "S"};

// The type in which a register holds it.
constexpr Type widened(Type type) { return type.find_first_of("ZBCS") == 0 ? kInt : type; }

// SplitMix64. The standard distributions differ between libraries, and a seed must name one program everywhere.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) { state_ = bits(); }

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9e37'79b9'7f4a'7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58'476d'1ce4'e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d0'49bb'1331'11eb;
    return mixed ^ mixed >> 31;
  }
  int below(size_t bound) { return static_cast<int>(bits() % bound); }
  int between(int least, int most) { return least + below(most - least + 1); }
  bool chance(int percent) { return below(100) < percent; }

  template <typename Range>
  auto pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

 private:
  uint64_t state_;
};

// A field, with Iget or Sget, or a method, with the instruction that calls it.
struct Member {
  dex::Opcode opcode;
  std::string_view owner, name, descriptor;
};

// Those of RandomProgram.java and of the JDK.
std::vector<Member> common_fields();
std::vector<Member> common_methods();

class Program {
 public:
  Program(dex::SyntheticClass& klass, Dice& dice, const std::set<uint32_t>& omitted_parts)
      : klass(klass), dice(dice), omitted_parts_(omitted_parts) {}

  // Statements and expressions are numbered as they are begun. The reducer omits some, which changes no other.
  bool is_next_part_omitted() { return omitted_parts_.contains(part_count_++); }
  uint32_t part_count() const { return part_count_; }

  dex::SyntheticClass& klass;
  Dice& dice;
  std::vector<Member> fields = common_fields();
  std::vector<Member> methods = common_methods();
  std::vector<Member> helpers;  // Its own methods. One calls only those before it.
  std::vector<std::string_view> box_classes = {"Box", "Box", "HeavyBox"};
  // Linking method handles costs as much as many programs, so few have them.
  bool uses_method_handles = false;

 private:
  const std::set<uint32_t>& omitted_parts_;
  uint32_t part_count_ = 0;
};

}  // namespace hexart::differential
