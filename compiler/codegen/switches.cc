#include "compiler/codegen/switches.h"

#include <algorithm>
#include <vector>

namespace hexart::compiler {
namespace {

constexpr size_t kMinTableCases = 5;
constexpr int64_t kMaxTableEntriesPerCase = 8;

class SwitchEmitter {
 public:
  SwitchEmitter(CodeBuffer& code, Emitter& emitter, const Inst& inst, std::span<const SwitchTarget> targets)
      : code_(code), emitter_(emitter), inst_(inst), targets_(targets) {}

  // A case that takes most of the executions gets a direct branch, which predicts better than a table.
  void test_dominant_case(std::span<const SwitchCase> cases) {
    float total = 0;
    for (const SwitchTarget target : targets_) total += target.frequency;
    const auto is_dominant = [&](SwitchCase c) { return 2 * targets_[c.successor].frequency > total; };
    if (cases.size() < kMinTableCases || std::count_if(cases.begin(), cases.end(), is_dominant) != 1) return;
    test(*std::find_if(cases.begin(), cases.end(), is_dominant));
  }

  void search(std::span<const SwitchCase> cases) {
    if (cases.size() < kMinTableCases) return test_each(cases);
    const int64_t entries = int64_t{cases.back().value} - cases.front().value + 1;
    if (entries <= kMaxTableEntriesPerCase * std::ssize(cases)) return emit_table(cases, entries);

    const size_t half = cases.size() / 2;
    const CodeLabel upper = code_.new_label();
    emitter_.branch_on_key(inst_, Cond::ge, cases[half].value, upper);
    search(cases.first(half));
    emitter_.jump(targets_[0].label);
    code_.bind(upper);
    search(cases.subspan(half));
  }

 private:
  void test(SwitchCase c) { emitter_.branch_on_key(inst_, Cond::eq, c.value, targets_[c.successor].label); }

  void test_each(std::span<const SwitchCase> cases) {
    std::vector<SwitchCase> likeliest_first(cases.begin(), cases.end());
    std::stable_sort(likeliest_first.begin(), likeliest_first.end(), [&](SwitchCase a, SwitchCase b) {
      return targets_[a.successor].frequency > targets_[b.successor].frequency;
    });
    for (const SwitchCase c : likeliest_first) test(c);
  }

  void emit_table(std::span<const SwitchCase> cases, size_t entries) {
    std::vector<CodeLabel> labels(entries, targets_[0].label);
    for (const SwitchCase c : cases) labels[c.value - cases.front().value] = targets_[c.successor].label;
    emitter_.jump_table(inst_, cases.front().value, labels);
  }

  CodeBuffer& code_;
  Emitter& emitter_;
  const Inst& inst_;
  std::span<const SwitchTarget> targets_;
};

}  // namespace

void emit_switch(CodeBuffer& code, Emitter& emitter, const Inst& inst, std::span<const SwitchCase> cases,
                 std::span<const SwitchTarget> targets) {
  SwitchEmitter dispatch(code, emitter, inst, targets);
  dispatch.test_dominant_case(cases);
  dispatch.search(cases);
}

}  // namespace hexart::compiler
