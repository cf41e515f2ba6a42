#include "core/model/reconstruct.h"

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "core/event/resolve.h"
#include "core/event/training_settings.h"
#include "core/model/ensemble_codec.h"
#include "core/model/input_hash.h"
#include "core/model/model_file.h"
#include "core/status_macros.h"
#include "core/version.h"

namespace transect {

absl::StatusOr<std::string> Reconstruct(const v1::Settings& settings,
                                        std::span<const v1::Series> series, TrainContext context) {
  ASSIGN_OR_RETURN(const TrainOptions options, ReadTrainOptions(settings));
  ASSIGN_OR_RETURN(ResolvedEvent event, Resolve(settings, series));
  if (settings.training().has_threads()) {
    context.threads = std::min(context.threads, settings.training().threads());
  }
  ASSIGN_OR_RETURN(const Ensemble ensemble, Train(event.problem, options, context));

  v1::Model model;
  *model.mutable_info() = std::move(event.info);
  *model.mutable_settings() = settings;
  *model.mutable_ensemble() = EncodeEnsemble(ensemble);
  *model.mutable_scales() = std::move(event.scales);
  model.set_software_version(Version());
  model.set_input_hash(HashInput(series));
  return EncodeModelFile(model);
}

}  // namespace transect
