// Web pages that hold their own data, and so need no server. scripts/embed_page.py makes their templates.
#pragma once

#include <string>
#include <string_view>

namespace boost::json {
class object;
}

namespace hexart {

// Puts `data` into the template's element of that name. Its strings must be UTF-8.
std::string fill_page(std::string_view page, const boost::json::object& data);

}  // namespace hexart
