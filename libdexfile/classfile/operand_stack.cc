#include "libdexfile/classfile/operand_stack.h"

#include <algorithm>

namespace hexart::dex {

void OperandStack::reset(std::span<const ValueKind> kinds) {
  values_.clear();
  for (const ValueKind kind : kinds) push_register(kind, depth(), 0);
  result_ = kNoResult;
}

void OperandStack::settle() {
  for (StackValue& value : values_) move_to(value.home, value);
}

void OperandStack::push(StackValue value) {
  value.home = depth();
  if (value.home + value.width() > capacity_) fail("operand stack overflow");
  values_.push_back(value);
}

void OperandStack::push_constant(ValueKind kind, int64_t bits) {
  push({.kind = kind, .is_constant = true, .bits = bits});
}

void OperandStack::push_register(ValueKind kind, uint32_t reg, char detail) {
  push({.kind = kind, .detail = detail, .reg = reg});
}

uint32_t OperandStack::push_result(ValueKind kind, char detail) {
  result_ = depth();
  count_at_result_ = assembler_.instruction_count() + 1;
  push_register(kind, result_, detail);
  return result_;
}

StackValue OperandStack::pop(ValueKind kind) {
  if (values_.empty() || values_.back().kind != kind) {
    fail(values_.empty() ? "operand stack underflow" : "bad type on the operand stack");
    return {};
  }
  const StackValue value = values_.back();
  values_.pop_back();
  return value;
}

uint32_t OperandStack::load(const StackValue& value) {
  if (!value.is_constant) return value.reg;
  copy_to(value.home, value);
  return value.home;
}

void OperandStack::copy_to(uint32_t reg, const StackValue& value) {
  if (value.is_in(reg) || value.kind == ValueKind::return_address) return;
  if (!value.is_constant) {
    assembler_.emit(Opcode::Move + static_cast<int>(value.kind), reg, value.reg);
  } else if (value.kind == ValueKind::wide) {
    assembler_.emit_const_wide(reg, value.bits);
  } else {
    assembler_.emit_const(reg, static_cast<int32_t>(value.bits));
  }
}

void OperandStack::move_to(uint32_t reg, StackValue& value) {
  copy_to(reg, value);
  value.is_constant = false;
  value.reg = reg;
}

uint32_t OperandStack::settle_top() {
  move_to(values_.back().home, values_.back());
  return values_.back().home;
}

void OperandStack::release(uint32_t local, uint32_t width) {
  for (StackValue& value : values_) {
    if (!value.is_constant && value.reg < local + width && local < value.reg + value.width()) {
      move_to(value.home, value);
    }
  }
}

void OperandStack::pop_into_local(ValueKind kind, uint32_t local) {
  const StackValue value = pop(kind);
  if (error_ != nullptr) return;
  release(local, value.width());
  if (!value.is_in(result_) || assembler_.instruction_count() != count_at_result_) return copy_to(local, value);

  assembler_.retarget_last(local);
  for (StackValue& copy : values_) {
    if (copy.is_in(result_)) copy.reg = local;
  }
  result_ = kNoResult;
}

size_t OperandStack::position_below(uint32_t slots) {
  size_t position = values_.size();
  uint32_t passed = 0;
  while (passed < slots && position > 0) passed += values_[--position].width();
  if (passed != slots) fail(passed < slots ? "operand stack underflow" : "a long or double on the stack is split");
  return position;
}

void OperandStack::drop(uint32_t slots) { values_.resize(position_below(slots)); }

void OperandStack::duplicate(uint32_t slots, uint32_t skipped) {
  const size_t top = position_below(slots);
  const size_t bottom = position_below(slots + skipped);
  const size_t end = values_.size();
  if (error_ != nullptr) return;
  for (size_t i = top; i < end; ++i) push(values_[i]);
  if (skipped == 0) return;

  // From [under, top, copy] to [top, under, copy]. Only values in the homes that change hands have to move.
  const uint32_t base = values_[bottom].home;
  const auto is_in_the_way = [&](const StackValue& value) {
    return !value.is_constant && value.reg >= base && value.reg < capacity_;
  };
  const std::span<StackValue> under = std::span(values_).subspan(bottom, top - bottom);
  const std::span<StackValue> original = std::span(values_).subspan(top, end - top);
  const std::span<StackValue> copy = std::span(values_).subspan(end);
  if (std::any_of(under.begin(), under.end(), is_in_the_way)) {
    for (StackValue& value : copy) {
      if (is_in_the_way(value)) move_to(value.home, value);
    }
    for (size_t i = under.size(); i-- > 0;) {
      if (is_in_the_way(under[i])) move_to(under[i].home + slots, under[i]);
    }
  }
  for (StackValue& value : under) value.home += slots;
  for (size_t i = 0; i < original.size(); ++i) {
    const uint32_t home = original[i].home - skipped;
    original[i] = copy[i];
    original[i].home = home;
    if (!is_in_the_way(copy[i])) continue;
    // Moving down in order overwrites nothing that is still to be read.
    move_to(home, original[i]);
    if (!copy[i].is_in(copy[i].home)) copy[i].reg = home;
  }
  std::rotate(under.data(), original.data(), copy.data());
}

}  // namespace hexart::dex
