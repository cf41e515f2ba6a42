#include "client/formats/toml_keys.h"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <sstream>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/formats/key_names.h"
#include "client/formats/line_reader.h"
#include "client/formats/number.h"
#include "client/formats/text.h"
#include "core/event/input_error.h"
#include "core/status_macros.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "google/protobuf/struct.pb.h"

#define TOML_EXCEPTIONS 0
#include "toml++/toml.h"

namespace transect {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

std::string Text(const toml::node& node) {
  if (node.is_string()) return node.as_string()->get();
  std::ostringstream text;
  text << toml::toml_formatter(node);
  return text.str();
}

std::string Describe(const toml::node& node) {
  if (node.is_table()) return "a table";
  if (node.is_array()) return "a list";
  return node.is_string() ? absl::StrCat("the text ", Quoted(Text(node))) : Text(node);
}

std::vector<const toml::node*> Elements(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> elements;
  for (const toml::node& element : *node.as_array()) elements.push_back(&element);
  return elements;
}

// Takes 1e4 for 10000, but not true for 1.
template <typename Integer>
std::optional<Integer> WholeNumber(const toml::node& node) {
  constexpr double kLargestExact = 0x1p53;
  std::optional<std::int64_t> whole = node.value_exact<std::int64_t>();
  if (const auto real = node.value_exact<double>();
      real && std::abs(*real) <= kLargestExact && *real == std::trunc(*real)) {
    whole = static_cast<std::int64_t>(*real);
  }
  if (!whole || !std::in_range<Integer>(*whole)) return std::nullopt;
  return static_cast<Integer>(*whole);
}

std::optional<double> Number(const toml::node& node) {
  if (node.is_integer()) return static_cast<double>(node.as_integer()->get());
  return node.value_exact<double>();
}

// Copies one TOML tree into the target.
class Mapper {
 public:
  // `source` is a file, whose lines errors name, or else an argument.
  Mapper(const TomlTarget& target, std::string_view source, bool is_file)
      : target_(target), source_(source), is_file_(is_file) {}

  absl::Status SetTable(const toml::table& table, const std::string& prefix, Message& message) {
    for (const auto& [name, node] : table) {
      const std::string key = absl::StrCat(prefix, name.str());
      const FieldDescriptor* field = message.GetDescriptor()->FindFieldByName(name.str());
      if (const auto list = target_.lists.find(key); list != target_.lists.end()) {
        RETURN_IF_ERROR(SetList(node, key, *list->second));
      } else if (field != nullptr) {
        RETURN_IF_ERROR(SetField(node, key, *field, message));
      } else {
        return UnknownKey(node, key);
      }
      (*target_.origins)[key] = Origin(node);
    }
    return absl::OkStatus();
  }

 private:
  std::string Origin(const toml::node& node) const {
    return is_file_ ? absl::StrCat(source_, ":", node.source().begin.line) : std::string(source_);
  }

  absl::Status UnknownKey(const toml::node& node, std::string_view key) const {
    std::vector<std::string> keys = DottedKeys(*target_.message->GetDescriptor());
    for (const auto& [name, list] : target_.lists) keys.insert(keys.begin(), name);
    return absl::InvalidArgumentError(absl::StrCat(Origin(node), ": unknown key ", Quoted(key),
                                                   "; ", UnknownKeyAdvice(key, keys)));
  }

  absl::Status WrongType(const toml::node& node, std::string_view key,
                         std::string_view wanted) const {
    return absl::InvalidArgumentError(
        absl::StrCat(Origin(node), ": ", key, ": expected ", wanted, ", not ", Describe(node)));
  }

  absl::Status SetList(const toml::node& node, std::string_view key,
                       std::vector<std::string>& list) const {
    list.clear();
    for (const toml::node* element : Elements(node)) {
      if (!element->is_string()) return WrongType(*element, key, "text in quotes");
      list.push_back(Text(*element));
    }
    return absl::OkStatus();
  }

  absl::Status SetField(const toml::node& node, const std::string& key,
                        const FieldDescriptor& field, Message& message) {
    if (field.is_map()) return SetMap(node, key, field, message);
    if (!field.is_repeated()) return Store(node, key, field, message);
    message.GetReflection()->ClearField(&message, &field);
    for (const toml::node* element : Elements(node)) {
      RETURN_IF_ERROR(Store(*element, key, field, message));
    }
    return absl::OkStatus();
  }

  absl::Status SetMap(const toml::node& node, const std::string& key, const FieldDescriptor& field,
                      Message& message) {
    if (!node.is_table()) return WrongType(node, key, "a table");
    for (const auto& [name, value] : *node.as_table()) {
      Message& entry = *message.GetReflection()->AddMessage(&message, &field);
      const std::string entry_key = absl::StrCat(key, ".", name.str());
      RETURN_IF_ERROR(Store(toml::value<std::string>(name.str()), entry_key,
                            *field.message_type()->map_key(), entry));
      RETURN_IF_ERROR(Store(value, entry_key, *field.message_type()->map_value(), entry));
    }
    return absl::OkStatus();
  }

  // Sets a singular field, or adds to a repeated one.
  absl::Status Store(const toml::node& node, const std::string& key, const FieldDescriptor& field,
                     Message& message) {
    const auto put = [&](const auto& value, std::string_view wanted, auto set, auto add) {
      if (!value) return WrongType(node, key, wanted);
      (message.GetReflection()->*(field.is_repeated() ? add : set))(&message, &field, *value);
      return absl::OkStatus();
    };
    using StringSetter = void (Reflection::*)(Message*, const FieldDescriptor*, std::string) const;
    switch (field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_INT32:
        return put(WholeNumber<std::int32_t>(node), "a whole number, up to 2147483647",
                   &Reflection::SetInt32, &Reflection::AddInt32);
      case FieldDescriptor::CPPTYPE_UINT32:
        return put(WholeNumber<std::uint32_t>(node), "a whole number from 0 to 4294967295",
                   &Reflection::SetUInt32, &Reflection::AddUInt32);
      case FieldDescriptor::CPPTYPE_INT64:
        return put(WholeNumber<std::int64_t>(node), "a whole number", &Reflection::SetInt64,
                   &Reflection::AddInt64);
      case FieldDescriptor::CPPTYPE_UINT64:
        return put(WholeNumber<std::uint64_t>(node), "a whole number from 0",
                   &Reflection::SetUInt64, &Reflection::AddUInt64);
      case FieldDescriptor::CPPTYPE_DOUBLE:
        return put(Number(node), "a number", &Reflection::SetDouble, &Reflection::AddDouble);
      case FieldDescriptor::CPPTYPE_FLOAT:
        return put(Number(node), "a number", &Reflection::SetFloat, &Reflection::AddFloat);
      case FieldDescriptor::CPPTYPE_BOOL:
        return put(node.value_exact<bool>(), "true or false", &Reflection::SetBool,
                   &Reflection::AddBool);
      case FieldDescriptor::CPPTYPE_STRING:
        return put(node.value_exact<std::string>(), "text in quotes",
                   static_cast<StringSetter>(&Reflection::SetString), &Reflection::AddString);
      case FieldDescriptor::CPPTYPE_ENUM: {
        std::vector<std::string> names;
        std::optional<int> number;
        for (int i = 0; i < field.enum_type()->value_count(); ++i) {
          names.push_back(EnumWord(*field.enum_type()->value(i)));
          if (node.value_exact<std::string>() == names[i]) {
            number = field.enum_type()->value(i)->number();
          }
        }
        return put(number, absl::StrCat("one of ", absl::StrJoin(names, ", ")),
                   &Reflection::SetEnumValue, &Reflection::AddEnumValue);
      }
      case FieldDescriptor::CPPTYPE_MESSAGE:
        break;
    }
    const Reflection& reflection = *message.GetReflection();
    return StoreMessage(node, key,
                        field.is_repeated() ? *reflection.AddMessage(&message, &field)
                                            : *reflection.MutableMessage(&message, &field));
  }

  absl::Status StoreMessage(const toml::node& node, const std::string& key, Message& message) {
    auto* value = google::protobuf::DynamicCastMessage<google::protobuf::Value>(&message);
    if (value == nullptr) {
      if (!node.is_table()) return WrongType(node, key, "a table of keys");
      return SetTable(*node.as_table(), key + ".", message);
    }
    if (const std::optional<double> number = Number(node)) {
      value->set_number_value(*number);
    } else if (node.is_string() || node.is_date_time() || node.is_date()) {
      value->set_string_value(Text(node));
    } else {
      return WrongType(node, key, "a number, or a UTC time with its date");
    }
    return absl::OkStatus();
  }

  const TomlTarget& target_;
  std::string_view source_;
  bool is_file_;
};

// A list of one: `text` as a TOML value, or what it would be with its quotes back. With
// `as_strings`, its numbers and dates are strings too.
toml::array ShellValue(std::string_view text, bool as_strings, bool in_list = false) {
  text = absl::StripAsciiWhitespace(text);
  toml::array value;
  const toml::parse_result parsed = toml::parse(absl::StrCat("value = ", text));
  const bool valid = parsed && parsed.table().size() == 1;
  if (valid && (!as_strings || parsed["value"].is_string())) {
    value.push_back(*parsed["value"].node());
  } else if (text.starts_with('[') && text.ends_with(']') && !in_list) {
    toml::array list;
    for (const std::string_view element :
         absl::StrSplit(text.substr(1, text.size() - 2), ',', absl::SkipWhitespace())) {
      list.push_back(ShellValue(element, as_strings, true)[0]);
    }
    value.push_back(std::move(list));
  } else if (const std::optional<double> number = ParseNumber(text); number && !as_strings) {
    value.push_back(*number);  // TOML has no ".5" or "5.".
  } else {
    value.push_back(text);
  }
  return value;
}

}  // namespace

absl::Status ReadToml(std::string_view document, std::string_view file, const TomlTarget& target) {
  const toml::parse_result parsed = toml::parse(document);
  if (parsed) return Mapper(target, file, true).SetTable(parsed.table(), "", *target.message);
  const std::size_t line = parsed.error().source().begin.line;
  const std::vector<std::string_view> lines = absl::StrSplit(document, '\n');
  return LineError(file, line,
                   absl::StrCat(Quoted(line - 1 < lines.size() ? lines[line - 1] : ""),
                                " is not valid TOML, such as physics = \"mhd\" or gamma = 1.4 (",
                                parsed.error().description(), ")"));
}

absl::Status AssignToml(std::string_view key, std::string_view value, std::string_view origin,
                        const TomlTarget& target) {
  if (!IsUtf8(value)) return absl::InvalidArgumentError(absl::StrCat(origin, ": not UTF-8 text"));
  const auto assign = [&](bool as_strings) {
    const std::vector<std::string_view> path = absl::StrSplit(key, '.');
    toml::table root;
    toml::table* table = &root;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
      table = table->insert(path[i], toml::table()).first->second.as_table();
    }
    table->insert(path.back(), ShellValue(value, as_strings)[0]);
    return Mapper(target, origin, false).SetTable(root, "", *target.message);
  };
  const absl::Status as_typed = assign(false);
  return as_typed.ok() || assign(true).ok() ? absl::OkStatus() : as_typed;
}

}  // namespace transect
