#include "runtime/diagnosis/page.h"

#include <boost/json/serialize.hpp>

#include "libdexfile/base/check.h"

namespace hexart {

std::string fill_page(std::string_view page, const boost::json::object& data) {
  constexpr std::string_view kElement = R"(<script id="data" type="application/json">)";
  const size_t start = page.find(kElement);
  HEXART_CHECK(start != std::string_view::npos);
  std::string text(page.substr(0, start + kElement.size()));
  // With no "<" in it, nothing can end the element or open a comment.
  for (const char letter : boost::json::serialize(data)) letter == '<' ? text += "\\u003c" : text += letter;
  return text.append(page.substr(start + kElement.size()));
}

}  // namespace hexart
