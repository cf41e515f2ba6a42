#include "client/cli/job_report.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/time/time.h"
#include "client/formats/key_names.h"
#include "client/formats/text.h"
#include "google/protobuf/json/json.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/text_format.h"

namespace transect {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Timestamp;
using google::protobuf::Value;

// No check of a model's trustworthiness exists.
constexpr std::string_view kVerdict = "unchecked";

absl::Time ToTime(const Timestamp& time) {
  return absl::FromUnixSeconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

std::string CreationTime(const v1::Job& job) {
  return absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", ToTime(job.create_time()), absl::UTCTimeZone());
}

// Empty until the job has run to its end.
std::string RunTime(const v1::Job& job) {
  if (!job.has_start_time() || !job.has_end_time()) return "";
  return absl::StrFormat("%.1f s",
                         absl::ToDoubleSeconds(ToTime(job.end_time()) - ToTime(job.start_time())));
}

std::string Losses(const v1::Progress& progress) {
  return absl::StrFormat("data loss %.3g, physics loss %.3g", progress.data_loss(),
                         progress.physics_loss());
}

void AddLine(std::string_view key, std::string_view value, std::string& text) {
  if (!value.empty()) absl::StrAppendFormat(&text, "%-23s %s\n", key, Printable(value));
}

// `index` is -1 for a singular field.
std::string ValueText(const Message& message, const FieldDescriptor& field, int index) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_STRING) {
    return index < 0 ? reflection.GetString(message, &field)
                     : reflection.GetRepeatedString(message, &field, index);
  }
  if (field.cpp_type() == FieldDescriptor::CPPTYPE_DOUBLE) {
    return absl::StrFormat("%.8g", index < 0
                                       ? reflection.GetDouble(message, &field)
                                       : reflection.GetRepeatedDouble(message, &field, index));
  }
  if (field.message_type() == Value::descriptor() && index >= 0) {
    const auto& value = google::protobuf::DownCastMessage<Value>(
        reflection.GetRepeatedMessage(message, &field, index));
    return value.has_string_value() ? value.string_value()
                                    : absl::StrFormat("%.8g", value.number_value());
  }
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  printer.PrintFieldValueToString(message, &field, index, &text);
  return text;
}

// A line for each field that is set, under its dotted key.
void AddFields(const Message& message, std::string_view prefix, std::string& text) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const std::string key = absl::StrCat(prefix, field->name());
    if (field->is_repeated()) {
      std::vector<std::string> values(reflection.FieldSize(message, field));
      for (int i = 0; i < values.size(); ++i) values[i] = ValueText(message, *field, i);
      AddLine(key, absl::StrJoin(values, ", "), text);
    } else if (field->message_type() != nullptr) {
      AddFields(reflection.GetMessage(message, field), key + ".", text);
    } else {
      AddLine(key, ValueText(message, *field, -1), text);
    }
  }
}

// With `all_fields`, empty ones are written too, so that a script need not test for them.
std::string Json(const Message& message, bool all_fields = true) {
  std::string json;
  const absl::Status status = google::protobuf::json::MessageToJsonString(
      message, &json,
      {.always_print_fields_with_no_presence = all_fields,
       .preserve_proto_field_names = true,
       .unquote_int64_if_possible = true});
  return status.ok() ? json : "null";
}

std::string JsonString(std::string_view text) {
  Value value;
  value.set_string_value(text);
  return Json(value);
}

// What is between the braces of an object.
std::string JsonMembers(const Message& message) {
  const std::string json = Json(message);
  return json.starts_with('{') ? json.substr(1, json.size() - 2) : "";
}

}  // namespace

std::string StateWord(const v1::Job& job) {
  const auto* value = v1::Job::State_descriptor()->FindValueByNumber(job.state());
  return value == nullptr ? "unknown" : EnumWord(*value);
}

std::string JobSummary(const v1::Job& job) {
  return absl::StrCat(job.settings().name(), " ", StateWord(job), " in ", RunTime(job), ": ",
                      job.samples(), " samples, ", Losses(job.progress()));
}

std::string JobText(const v1::Job& job) {
  std::string text;
  AddLine("id", job.id(), text);
  AddLine("name", job.settings().name(), text);
  AddLine("state", StateWord(job), text);
  AddLine("error", job.error(), text);
  AddLine("created", CreationTime(job), text);
  AddLine("run time", RunTime(job), text);
  AddLine("samples", absl::StrCat(job.samples()), text);
  if (const v1::Progress& progress = job.progress(); progress.step() > 0) {
    AddLine("training",
            absl::StrCat("step ", progress.step(), " of ", progress.total_steps(), ", ",
                         Losses(progress)),
            text);
  }
  AddLine("trust", kVerdict, text);
  if (job.has_model()) {
    text += "\nModel\n";
    v1::ModelInfo model = job.model();
    model.clear_warnings();
    AddFields(model, "", text);
    for (const std::string& warning : job.model().warnings()) AddLine("warning", warning, text);
  }
  text += "\nSettings\n";
  v1::Settings settings = job.settings();
  settings.clear_name();
  AddFields(settings, "", text);
  return text;
}

std::string JobTable(const std::vector<v1::Job>& jobs) {
  int id_width = 2;
  for (const v1::Job& job : jobs) id_width = std::max<int>(id_width, job.id().size());
  // The name is last because its width on screen is unknown.
  constexpr std::string_view kRow = "%-*s  %-9s  %-20s  %8s  %9s  %s\n";
  std::string text =
      absl::StrFormat(kRow, id_width, "ID", "STATE", "CREATED", "TIME", "SAMPLES", "NAME");
  for (const v1::Job& job : jobs) {
    const std::string time = RunTime(job);
    absl::StrAppendFormat(&text, kRow, id_width, Printable(job.id()), StateWord(job),
                          CreationTime(job), time.empty() ? "-" : time, absl::StrCat(job.samples()),
                          Printable(job.settings().name()));
  }
  return text;
}

std::string JobJson(const v1::Job& job, const v1::LossHistory* history) {
  std::vector<std::string> members;
  const auto add = [&](std::string_view key, std::string_view json) {
    members.push_back(absl::StrCat("\"", key, "\":", json));
  };
  add("id", JsonString(job.id()));
  add("name", JsonString(job.settings().name()));
  add("state", JsonString(StateWord(job)));
  add("error", job.error().empty() ? "null" : JsonString(job.error()));
  add("create_time", Json(job.create_time()));
  add("start_time", job.has_start_time() ? Json(job.start_time()) : "null");
  add("end_time", job.has_end_time() ? Json(job.end_time()) : "null");
  add("samples", absl::StrCat(job.samples()));
  add("settings", Json(job.settings(), /*all_fields=*/false));
  add("progress", Json(job.progress()));
  add("trust", absl::StrCat(R"({"verdict":)", JsonString(kVerdict), "}"));
  if (std::string model = JsonMembers(job.model()); job.has_model() && !model.empty()) {
    members.push_back(std::move(model));
  }
  if (history != nullptr) {
    const auto entry_json = [](std::string* out, const v1::Progress& entry) {
      *out += Json(entry);
    };
    add("loss_history", absl::StrCat("[", absl::StrJoin(history->entries(), ",", entry_json), "]"));
  }
  return absl::StrCat("{", absl::StrJoin(members, ","), "}");
}

}  // namespace transect
