#ifndef TRANSECT_CLIENT_FORMATS_TOML_KEYS_H_
#define TRANSECT_CLIENT_FORMATS_TOML_KEYS_H_

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace google::protobuf {
class Message;
}  // namespace google::protobuf

namespace transect {

// What TOML is read into. Each field of `message` is a key of the same name, and a nested message
// is a table, so the message's definition is the only list of keys. A google.protobuf.Value takes a
// number, a string or a date-time, and a single value may stand for a list of one.
struct TomlTarget {
  google::protobuf::Message* message;
  // Further top-level keys, each a list of strings.
  std::map<std::string, std::vector<std::string>*, std::less<>> lists;
  // Gains the place where each dotted key was last set: "job.toml:7", or an argument.
  std::map<std::string, std::string, std::less<>>* origins;
};

// Sets the keys of a whole document. Errors name `file`, the line and the key.
absl::Status ReadToml(std::string_view document, std::string_view file, const TomlTarget& target);

// Sets one dotted key to a TOML value as typed at a shell, which eats quotes: a bare word is a
// string, in a list too, and so is 123 for a key that wants a string. Errors name `origin`.
absl::Status AssignToml(std::string_view key, std::string_view value, std::string_view origin,
                        const TomlTarget& target);

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_TOML_KEYS_H_
