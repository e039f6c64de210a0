#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>

#include "libdexfile/descriptor.h"
#include "libdexfile/mutf8.h"
#include "runtime/classes/initialize.h"
#include "runtime/heap/heap.h"
#include "runtime/jdk/boot.h"
#include "runtime/jdk/mirrors.h"
#include "runtime/jdk/strings.h"
#include "tools/call_target.h"
#include "tools/call_values.h"
#include "tools/launch.h"
#include "tools/terminal.h"
#include "tools/vm_options.h"

namespace hexart {
namespace {

constexpr std::string_view kUsage = R"(Usage: hexart call [OPTIONS] -cp PATH METHOD [ARGUMENTS...]
       hexart call [OPTIONS] -cp PATH --batch [METHOD] < LINES

Runs a static method and prints its result. METHOD is like 'Lp/C;->m(I)V'; p.C.m will do if it is not overloaded.

  Numbers     42  -0x2a  1.5e3  true  x
  Strings     As they are. In a list or a batch: "quoted, with \n and \u0000"
  Arrays      [1, 2, 3]  [["a"], null]. Bytes also as hex:00ff, base64:AP8= or "text"
  Objects     null, or context for an android.content.Context

  --batch     Make a call for each line of the standard input, and print a line for each. A line has the arguments,
              after the method unless METHOD is given. If METHOD takes one string, the line needs no quotes.
              A call that fails prints "error: " and why, and makes the exit status 1.
  --hex       Print byte arrays in hexadecimal

The other options are those of hexart run.

Examples:
  hexart call -cp app.apk 'Ljava/lang/Integer;->toHexString(I)Ljava/lang/String;' 255
  hexart call -cp app.apk --batch java.lang.Integer.bitCount < numbers.txt
)";

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::string_view kSpaces = " \t";

constinit KnownMethod kExit{"java/lang/System", "exit", "(I)V"};
constinit KnownMethod kPrintStackTrace{"java/lang/Throwable", "printStackTrace", "()V"};

struct CallRequest {
  bool wants_help = false;
  bool is_batch = false;
  bool has_hex_bytes = false;
  std::optional<MethodPattern> method;
  Arguments words;
  Options options;
};

Checked<CallRequest> parse_call_arguments(Arguments rest) {
  CallRequest request;
  HEXART_TRY(begin_vm_options(request.options));
  while (!rest.empty() && rest.front().starts_with('-')) {
    const std::string& option = rest.front();
    bool* flag = option == "--batch"                    ? &request.is_batch
                 : option == "--hex"                    ? &request.has_hex_bytes
                 : option == "--help" || option == "-h" ? &request.wants_help
                                                        : nullptr;
    if (flag != nullptr) *flag = true;
    rest = rest.subspan(flag != nullptr ? 1 : HEXART_TRY(apply_vm_option(request.options, rest)));
  }
  if (request.wants_help) return request;
  HEXART_TRY(finish_vm_options(request.options));
  if (rest.empty() && !request.is_batch) return Error{"nothing to call; see hexart call --help"};
  if (rest.size() > 1 && request.is_batch) return Error{"--batch takes the arguments from the standard input"};
  if (const char* inherited = std::getenv("CLASSPATH"); request.options.class_path.empty()) {
    request.options.class_path = inherited != nullptr ? inherited : ".";
  }
  if (!rest.empty()) {
    request.method = HEXART_TRY(parse_method_pattern(rest.front()));
    request.words = rest.subspan(1);
    request.options.properties.emplace_back("sun.java.command", dex::dotted_name(request.method->class_name));
  }
  return request;
}

Checked<> check_count(const Callee& callee, size_t count) {
  const size_t wanted = callee.parameters.size();
  if (count == wanted) return {};
  return Error{
      fmt::format("{} takes {} argument{}, not {}", smali_name(callee.method), wanted, wanted == 1 ? "" : "s", count)};
}

// The arguments of one call, with the objects among them where the collector finds them.
class PreparedCall {
 public:
  PreparedCall(Thread& self, const Callee& callee) : self_(self), callee_(callee), objects_(self, nullptr) {}

  Checked<> convert(std::span<const Literal> literals) {
    HEXART_TRY(check_count(callee_, literals.size()));
    const Result<Array*> objects = kObjectClass.allocate_array(self_, static_cast<int32_t>(literals.size()));
    if (!objects.ok()) return Error{take_exception_text(self_)};
    objects_.set(objects.value());
    for (int32_t i = 0; i < objects_->length; ++i) {
      const Checked<Value> value = convert(literals[i], callee_.parameters[i]);
      if (!value.ok()) return Error{fmt::format("argument {}: {}", i + 1, value.error().message)};
      values_.push_back(value.value());
      if (type_of(i) == BasicType::reference) objects_->set_element(i, value.value().as<Object*>());
    }
    return {};
  }

  Result<std::string> run(ResultStyle style) {
    Method* method = callee_.method;
    HEXART_TRY(ensure_initialized(self_, method->holder));
    std::vector<uint32_t> words;
    for (int32_t i = 0; i < objects_->length; ++i) {
      const Value value = type_of(i) == BasicType::reference ? Value::of(objects_->element(i)) : values_[i];
      words.push_back(static_cast<uint32_t>(value.bits));
      if (is_wide(type_of(i))) words.push_back(static_cast<uint32_t>(value.bits >> 32));
    }
    return format_result(self_, HEXART_TRY(invoke(self_, method, words.data())), method->result_type(), style);
  }

 private:
  BasicType type_of(int32_t index) const { return basic_type_of(callee_.method->parameter_letters()[index]); }

  Checked<Value> convert(const Literal& literal, Class* type) {
    if (type != nullptr) return to_value(self_, literal, type);
    if (literal.text == u"null") return Value{};
    return Error{"its class is missing, so only null can be passed"};
  }

  Thread& self_;
  const Callee& callee_;
  Handle<Array> objects_;
  std::vector<Value> values_;
};

// At once, so that it keeps its place among what the method prints, and a program at the other end can converse.
Checked<> print_line(Thread& self, std::string line) {
  const NativeScope blocking(self);
  line += '\n';
  if (std::fwrite(line.data(), line.size(), 1, stdout) == 1 && std::fflush(stdout) == 0) return {};
  return Error{fmt::format("cannot write the result: {}", std::strerror(errno))};
}

Checked<std::vector<Literal>> parse_words(const Callee& callee, Arguments words) {
  HEXART_TRY(check_count(callee, words.size()));
  std::vector<Literal> literals;
  for (size_t i = 0; i < words.size(); ++i) {
    Checked<Literal> literal =
        parse_word(words[i], callee.parameters[i] != nullptr ? callee.parameters[i] : kObjectClass.peek());
    if (!literal.ok()) return Error{fmt::format("argument {}: {}", i + 1, literal.error().message)};
    literals.push_back(std::move(literal).value());
  }
  return literals;
}

Checked<int> call_once(Thread& self, const CallRequest& request) {
  const Callee callee = HEXART_TRY(find_callee(self, *request.method, request.words.size()));
  const Checked<std::vector<Literal>> literals = parse_words(callee, request.words);
  if (!literals.ok()) return fail(kBadUsage, literals.error().message);
  PreparedCall call(self, callee);
  if (const Checked<> fit = call.convert(literals.value()); !fit.ok()) return fail(kBadUsage, fit.error().message);
  note_program_start();
  const Result<std::string> result = call.run({false, request.has_hex_bytes});
  if (!result.ok()) {
    static_cast<void>(kPrintStackTrace.call(self, self.take_exception()));
    return kFailed;
  }
  if (callee.method->result_type() != BasicType::none) HEXART_TRY(print_line(self, result.value()));
  return 0;
}

class Batch {
 public:
  Batch(Thread& self, const CallRequest& request) : self_(self), request_(request) {}

  Checked<int> run() {
    if (request_.method) fixed_ = HEXART_TRY(find_callee(self_, *request_.method, std::nullopt));
    note_program_start();
    size_t number = 0, calls = 0, failures = 0;
    while (std::optional<std::string> line = read_line()) {
      if (++number == 1 && (line->starts_with("\xff\xfe") || line->starts_with("\xfe\xff"))) {
        return Error{"the standard input is UTF-16; convert it to UTF-8"};
      }
      if (line->starts_with(kByteOrderMark)) line->erase(0, kByteOrderMark.size());
      if (line->ends_with('\r')) line->pop_back();
      if (line->find_first_not_of(kSpaces) == std::string::npos) continue;
      const Checked<std::string> result = evaluate(*line);
      ++calls;
      failures += result.ok() ? 0 : 1;
      HEXART_TRY(print_line(self_, result.ok() ? result.value() : describe_failure(number, result.error())));
    }
    if (std::ferror(stdin) != 0) return Error{"cannot read the standard input"};
    if (failures != 0) return Error{fmt::format("{} of {} calls failed", failures, calls)};
    return 0;
  }

 private:
  std::optional<std::string> read_line() {
    const NativeScope blocking(self_);
    std::string line;
    int next = 0;
    while ((next = getchar_unlocked()) != EOF && next != '\n') line += static_cast<char>(next);
    return next == EOF && line.empty() ? std::nullopt : std::optional(std::move(line));
  }

  static std::string describe_failure(size_t number, const Error& error) {
    std::u16string text = dex::to_utf16(error.message);
    std::ranges::replace_if(
        text, [](char16_t unit) { return unit < u' '; }, u' ');
    return fmt::format("{}line {}: {}", kErrorPrefix, number, format_text(text, {}));
  }

  Checked<std::string> evaluate(std::string_view line) {
    if (fixed_) return call(*fixed_, HEXART_TRY(parse_for_fixed_method(line)));
    line.remove_prefix(line.find_first_not_of(kSpaces));
    const std::string_view name = line.substr(0, line.find_first_of(kSpaces));
    const std::vector<Literal> literals = HEXART_TRY(parse_literals(line.substr(name.size())));
    const std::pair key(std::string(name), literals.size());
    auto known = callees_.find(key);
    if (known == callees_.end()) {
      const MethodPattern pattern = HEXART_TRY(parse_method_pattern(name));
      known = callees_.emplace(key, find_callee(self_, pattern, literals.size())).first;
    }
    if (!known->second.ok()) return known->second.error();
    return call(known->second.value(), literals);
  }

  Checked<std::vector<Literal>> parse_for_fixed_method(std::string_view line) const {
    Checked<std::vector<Literal>> literals = parse_literals(line);
    const Class* only = fixed_->parameters.size() == 1 ? fixed_->parameters[0] : nullptr;
    const bool is_quoted = line.starts_with('"') && literals.ok() && literals.value().size() == 1;
    if (only == nullptr || is_quoted || !(takes_text(only) || only->is_array())) return literals;
    return std::vector{HEXART_TRY(parse_word(line, only))};
  }

  Checked<std::string> call(const Callee& callee, std::span<const Literal> literals) {
    PreparedCall prepared(self_, callee);
    HEXART_TRY(prepared.convert(literals));
    const Result<std::string> result = prepared.run({true, request_.has_hex_bytes});
    if (!result.ok()) return Error{take_exception_text(self_)};
    return result.value();
  }

  Thread& self_;
  const CallRequest& request_;
  std::optional<Callee> fixed_;
  std::map<std::pair<std::string, size_t>, Checked<Callee>> callees_;  // By name and number of arguments.
};

// Returns only if the VM cannot start. It does not wait for the threads that the method has left running.
Checked<> serve(const CallRequest& request) {
  Thread& self = *HEXART_TRY(start_vm());
  const Checked<int> outcome = request.is_batch ? Batch(self, request).run() : call_once(self, request);
  const int status = outcome.ok() ? outcome.value() : fail(kFailed, outcome.error().message);
  self.take_exception();
  static_cast<void>(kExit.call(self, int32_t{status}));
  shut_down_jdk(self, status);
}

}  // namespace

int call_command(Arguments arguments) {
  Checked<CallRequest> parsed = parse_call_arguments(arguments);
  if (!parsed.ok()) return fail(kBadUsage, parsed.error().message);
  CallRequest& request = parsed.value();
  if (request.wants_help) {
    print_help(kUsage);
    return 0;
  }
  const Checked<> configured = configure_vm(std::move(request.options), Wildcards::expand);
  if (!configured.ok()) return fail(kFailed, configured.error().message);
  return run_on_main_thread([&] { return serve(request); });
}

}  // namespace hexart
