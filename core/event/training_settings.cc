#include "core/event/training_settings.h"

#include <cmath>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "core/event/input_error.h"
#include "core/event/setting_checks.h"
#include "core/status_macros.h"

namespace transect {
namespace {

template <typename Number>
absl::Status OverrideNumber(std::string_view key, bool given, Number value, Number least,
                            Number most, Number& option) {
  if (!given) return absl::OkStatus();
  if (std::isnan(value) || value < least || value > most) {
    return SettingError(key,
                        absl::StrCat("is ", value, ", but must be from ", least, " to ", most));
  }
  option = value;
  return absl::OkStatus();
}

template <typename Option>
absl::Status OverrideChoice(std::string_view key, std::string_view value,
                            std::initializer_list<std::pair<std::string_view, Option>> choices,
                            Option& option) {
  if (value.empty()) return absl::OkStatus();
  std::vector<std::string_view> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  ASSIGN_OR_RETURN(const std::size_t index, FindChoice(key, value, names));
  option = choices.begin()[index].second;
  return absl::OkStatus();
}

absl::Status OverrideArchitecture(const v1::Training& given, Architecture& architecture) {
  using Kind = Architecture::Kind;
  using Activation = Architecture::Activation;
  RETURN_IF_ERROR(OverrideNumber("training.width", given.has_width(), given.width(), 1, 256,
                                 architecture.width));
  RETURN_IF_ERROR(OverrideNumber("training.depth", given.has_depth(), given.depth(), 1, 16,
                                 architecture.depth));
  RETURN_IF_ERROR(OverrideChoice("training.architecture", given.architecture(),
                                 {{"gated", Kind::kGated}, {"plain", Kind::kPlain}},
                                 architecture.kind));
  return OverrideChoice("training.activation", given.activation(),
                        {{"tanh", Activation::kTanh},
                         {"trainable_tanh", Activation::kTrainableTanh},
                         {"trainable_sigmoid", Activation::kTrainableSigmoid}},
                        architecture.activation);
}

absl::Status OverrideSchedule(const v1::Training& given, TrainOptions& options) {
  using Optimizer = TrainOptions::Optimizer;
  RETURN_IF_ERROR(OverrideNumber("training.members", given.has_members(), given.members(), 1, 64,
                                 options.members));
  RETURN_IF_ERROR(OverrideNumber("training.steps", given.has_steps(), given.steps(), 1, 10'000'000,
                                 options.steps));
  RETURN_IF_ERROR(OverrideNumber("training.points", given.has_points(), given.points(), 1, 65'536,
                                 options.points));
  RETURN_IF_ERROR(OverrideNumber("training.polish_steps", given.has_polish_steps(),
                                 given.polish_steps(), 0, 100'000, options.polish_steps));
  RETURN_IF_ERROR(OverrideNumber("training.learning_rate", given.has_learning_rate(),
                                 given.learning_rate(), 1e-8, 1.0, options.learning_rate));
  return OverrideChoice("training.optimizer", given.optimizer(),
                        {{"soap", Optimizer::kSoap}, {"adam", Optimizer::kAdam}},
                        options.optimizer);
}

absl::Status OverrideEquations(const v1::Training& given, TrainOptions& options) {
  RETURN_IF_ERROR(OverrideNumber("training.physics_weight", given.has_physics_weight(),
                                 given.physics_weight(), 0.0, 1e4, options.physics_weight));
  RETURN_IF_ERROR(OverrideNumber("training.viscosity", given.has_viscosity(), given.viscosity(),
                                 0.0, 1.0, options.viscosity));
  return OverrideChoice(
      "training.equation_form", given.equation_form(),
      {{"conservative", EquationForm::kConservative}, {"primitive", EquationForm::kPrimitive}},
      options.equation_form);
}

// These two say where to train, so they belong to the TrainContext and are only checked here.
absl::Status CheckContext(const v1::Training& given) {
  int unused = 0;
  RETURN_IF_ERROR(
      OverrideNumber("training.threads", given.has_threads(), given.threads(), 1, 1024, unused));
  return OverrideChoice("training.engine", given.engine(), {{"cpu", 0}, {"torch", 0}}, unused);
}

}  // namespace

absl::StatusOr<TrainOptions> ReadTrainOptions(const v1::Settings& settings) {
  std::optional<TrainOptions> options = Preset(settings.preset(), settings.physics());
  if (!options) {
    return SettingError("preset", absl::StrCat(Quoted(settings.preset()), " is unknown"));
  }
  options->seed = settings.seed();
  RETURN_IF_ERROR(OverrideArchitecture(settings.training(), options->architecture));
  RETURN_IF_ERROR(OverrideSchedule(settings.training(), *options));
  RETURN_IF_ERROR(OverrideEquations(settings.training(), *options));
  RETURN_IF_ERROR(CheckContext(settings.training()));
  return *options;
}

}  // namespace transect
