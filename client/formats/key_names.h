#ifndef TRANSECT_CLIENT_FORMATS_KEY_NAMES_H_
#define TRANSECT_CLIENT_FORMATS_KEY_NAMES_H_

// The names by which users know the fields and values of a Protobuf message.

#include <string>
#include <string_view>
#include <vector>

namespace google::protobuf {
class Descriptor;
class EnumValueDescriptor;
}  // namespace google::protobuf

namespace transect {

// How users write a value of an enum: "queued" for STATE_QUEUED.
std::string EnumWord(const google::protobuf::EnumValueDescriptor& value);

// Every key of a message, and of the tables in it, dotted: "seed", "training", "training.steps".
std::vector<std::string> DottedKeys(const google::protobuf::Descriptor& message);

// What to say of `key`, which is not among `keys`: the one that it probably means, or else those of
// its table.
std::string UnknownKeyAdvice(std::string_view key, const std::vector<std::string>& keys);

}  // namespace transect

#endif  // TRANSECT_CLIENT_FORMATS_KEY_NAMES_H_
