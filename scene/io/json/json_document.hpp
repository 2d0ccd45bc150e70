#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace efield {

/// Parses strict JSON into a tree, except for the elements of the top-level list `streamed_key`: each of
/// those goes to `take` and is dropped, since a tree of a million charges takes 650 MB.
/// Throws InputError, with the line, for bad syntax or a repeated key.
nlohmann::json parse_json(const std::string& text, std::string_view streamed_key,
                          const std::function<void(const nlohmann::json&)>& take);

}  // namespace efield
