#include "client/formats/job_file.h"

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "client/formats/toml_keys.h"
#include "gmock/gmock.h"
#include "google/protobuf/struct.pb.h"
#include "google/protobuf/text_format.h"
#include "google/protobuf/type.pb.h"
#include "gtest/gtest.h"
#include "tests/support/temporary_folder.h"

namespace transect {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string Text(const google::protobuf::Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseShortRepeatedPrimitives(true);
  std::string text;
  printer.PrintToString(message, &text);
  return text;
}

class JobFileTest : public testing::Test {
 protected:
  absl::StatusOr<JobDescription> Read(std::string_view content, const char* name = "sod/job.toml") {
    return JobDescription::FromInputs({folder_.Write(name, content)});
  }

  // The settings after one --set, or its error.
  static std::string AfterSet(std::string_view key, std::string_view value) {
    JobDescription job;
    const absl::Status status = job.Set(key, value, "--set");
    return status.ok() ? Text(job.settings()) : std::string(status.message());
  }

  TemporaryFolder folder_;
};

TEST_F(JobFileTest, KeysBecomeSettingsAndDataIsRelativeToTheFile) {
  const absl::StatusOr<JobDescription> job = Read(R"(data = ["a.csv", "/data/b.csv"]
gamma = 2
normal = [1, 0.5, 0]
window = [2001-06-11T20:17:40.25Z, "2001-06-11 20:19"]
seed = 7
[domain]
t = [0, 0.5]
[training]
steps = 1e3
)");
  ASSERT_EQ(job.status(), absl::OkStatus());
  EXPECT_THAT(job->data(), ElementsAre(folder_.path() / "sod/a.csv", "/data/b.csv"));
  EXPECT_EQ(
      Text(job->settings()),
      R"(name: "sod" gamma: 2 normal: [1, 0.5, 0] )"
      R"(window { string_value: "2001-06-11T20:17:40.25Z" } )"
      R"(window { string_value: "2001-06-11 20:19" } seed: 7 )"
      R"(domain { t { number_value: 0 } t { number_value: 0.5 } } training { steps: 1000 } )");
  EXPECT_THAT(job->Locate("training.steps"), EndsWith("job.toml:9: training.steps"));
  EXPECT_THAT(job->Locate("physics"), EndsWith("job.toml: physics"));
}

TEST_F(JobFileTest, TheDefaultNameComesFromTheFile) {
  EXPECT_EQ(Read("", "sod/run2.TOML")->settings().name(), "run2");
  EXPECT_EQ(JobDescription::FromInputs({"in/c1.csv", "c2.csv"})->settings().name(), "c1");
}

TEST_F(JobFileTest, FilesOfTheSameNameAreDifferentSpacecraft) {
  const auto job = JobDescription::FromInputs({"a/pass.csv", "b/pass.csv", "b/c3.csv"});
  EXPECT_EQ(job->DefaultSpacecraft("a/pass.csv"), "a/pass.csv");
  EXPECT_EQ(job->DefaultSpacecraft("b/c3.csv"), "c3");
}

TEST_F(JobFileTest, MistakesNameTheLineTheKeyAndTheFix) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\ngama = 2", "job.toml:2: unknown key \"gama\"; did you mean gamma?"},
      {"Data = []", "did you mean data?"},
      {"steps = 5", "did you mean training.steps?"},
      {"[domain]\nseed = 1", "\"domain.seed\"; did you mean seed, above any [table] line?"},
      {"[training]\ncolour = 1", "the keys there are members, steps, "},
      {"\"\" = 1", "the keys there are data, name, "},
      {"gamma = \"2\"", "job.toml:1: gamma: expected a number, not the text \"2\""},
      {"gamma = [2]", "expected a number, not a list"},
      {"seed = -1", "seed: expected a whole number from 0, not -1"},
      {"training.steps = 2.5", "training.steps: expected a whole number"},
      {"training.steps = 3000000000", "up to 2147483647"},
      {"training.steps = true", "not true"},
      {"training = 5", "training: expected a table of keys"},
      {"window = [13:05:00, 13:06:00]", "a UTC time with its date"},
      {"data = [\n\"a.csv\",\n3]", "job.toml:3: data: expected text in quotes, not 3"},
      {"seed = 1\r\nphysics = mhd", "job.toml:2: \"physics = mhd\" is not valid TOML"}};
  for (const auto& [content, message] : cases) {
    EXPECT_THAT(Read(content).status().message(), HasSubstr(message));
  }
}

TEST_F(JobFileTest, DataMustBeThereAndOnlyOnce) {
  folder_.Write("sod/a.csv", "");
  EXPECT_EQ(Read("data = 'a.csv'")->CheckData(), absl::OkStatus());
  EXPECT_THAT(Read("")->CheckData().message(), HasSubstr("job.toml: data: no files"));
  EXPECT_THAT(Read("data = ['b.csv']")->CheckData().message(),
              HasSubstr("job.toml:1: data: cannot read"));
  EXPECT_THAT(Read("data = ['a.csv', './a.csv']")->CheckData().message(), HasSubstr("twice"));
}

TEST_F(JobFileTest, SetTakesValuesAsAShellLeavesThem) {
  EXPECT_EQ(AfterSet("physics", "mhd"), R"(physics: "mhd" )");
  EXPECT_EQ(AfterSet("name", "\"a b\""), R"(name: "a b" )");
  EXPECT_EQ(AfterSet("name", "1.50"), R"(name: "1.50" )");
  EXPECT_EQ(AfterSet("withhold", "C4"), R"(withhold: "C4" )");
  EXPECT_EQ(AfterSet("withhold", "[C3, 4]"), R"(withhold: "C3" withhold: "4" )");
  EXPECT_EQ(AfterSet("domain.x", "[-.5,1]"), "domain { x: [-0.5, 1] } ");
  EXPECT_EQ(AfterSet("training", "{steps = 5}"), "training { steps: 5 } ");
  EXPECT_EQ(AfterSet("gamma", "high"), R"(--set: gamma: expected a number, not the text "high")");
  EXPECT_THAT(AfterSet("training.step", "5"), HasSubstr("did you mean training.steps?"));
}

TEST_F(JobFileTest, SetReplacesOneKeyAndItsOrigin) {
  JobDescription job = Read("normal = [1, 0, 0]\ntraining.steps = 5").value();
  ASSERT_EQ(job.Set("normal", "[0, 1, 0]", "--set normal"), absl::OkStatus());
  ASSERT_EQ(job.Set("training.members", "2", ""), absl::OkStatus());
  EXPECT_EQ(Text(job.settings()),
            R"(name: "sod" normal: [0, 1, 0] training { members: 2 steps: 5 } )");
  EXPECT_EQ(job.Locate("normal"), "--set normal: normal");
}

TEST(TomlKeysTest, FillsKindsOfFieldThatSettingsDoesNotUse) {
  std::map<std::string, std::string, std::less<>> origins;
  google::protobuf::Type type;
  ASSERT_EQ(ReadToml("syntax = 'proto3'\n[[fields]]\npacked = true\n[[fields]]\nnumber = 2", "f",
                     {.message = &type, .origins = &origins}),
            absl::OkStatus());
  EXPECT_EQ(Text(type), "fields { packed: true } fields { number: 2 } syntax: SYNTAX_PROTO3 ");

  google::protobuf::Struct map;
  ASSERT_EQ(AssignToml("fields.a", "1", "", {.message = &map, .origins = &origins}),
            absl::OkStatus());
  EXPECT_EQ(map.fields().at("a").number_value(), 1);
}

}  // namespace
}  // namespace transect
