#include "runtime/launch/android_packages.h"

#include <algorithm>

namespace hexart {
namespace {

// What Android has: whole trees, and single packages.
constexpr std::string_view kTrees[] = {"java/", "javax/crypto", "javax/net", "jdk/", "org/xml/sax", "sun/"};
constexpr std::string_view kPackages[] = {
    "javax/security/auth",
    "javax/security/auth/callback",
    "javax/security/auth/login",
    "javax/security/auth/x500",
    "javax/security/cert",
    "javax/sql",
    "javax/xml",
    "javax/xml/datatype",
    "javax/xml/namespace",
    "javax/xml/parsers",
    "javax/xml/transform",
    "javax/xml/transform/dom",
    "javax/xml/transform/sax",
    "javax/xml/transform/stream",
    "javax/xml/validation",
    "javax/xml/xpath",
    "org/w3c/dom",
    "org/w3c/dom/ls",
};

}  // namespace

bool is_left_to_apps(std::string_view package) {
  return std::ranges::none_of(kTrees, [&](std::string_view tree) { return package.starts_with(tree); }) &&
         std::ranges::count(kPackages, package) == 0;
}

}  // namespace hexart
