// Debian ships fmt only as a shared library, which would pull the shared libstdc++ into every launch. This file
// compiles the part that <fmt/core.h> and <fmt/format.h> declare but do not define.
#include <system_error>

namespace {

[[noreturn]] void report(const auto& error) { throw error; }
// A closed pipe or a full disk must not abort the process. As with printf, the stream remembers the failure.
void report(const std::system_error& /*failed_write*/) {}

}  // namespace

#define FMT_THROW(error) ::report(error)
#include <fmt/format-inl.h>

namespace fmt::detail {

template dragonbox::decimal_fp<float> dragonbox::to_decimal(float) noexcept;
template dragonbox::decimal_fp<double> dragonbox::to_decimal(double) noexcept;
template locale_ref::locale_ref(const std::locale&);
template std::locale locale_ref::get<std::locale>() const;
template thousands_sep_result<char> thousands_sep_impl(locale_ref);
template char decimal_point_impl(locale_ref);
template void buffer<char>::append(const char*, const char*);
template void vformat_to(buffer<char>&, string_view, format_args, locale_ref);

}  // namespace fmt::detail
