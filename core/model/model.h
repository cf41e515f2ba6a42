#ifndef TRANSECT_CORE_MODEL_MODEL_H_
#define TRANSECT_CORE_MODEL_MODEL_H_

#include <functional>
#include <memory>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "transect/v1/model.pb.h"
#include "transect/v1/series.pb.h"

namespace transect {

// Rows of coordinates and variables, in the user's units and frame.
struct Evaluation {
  v1::Table rows;
  int outside_domain = 0;  // Rows whose variables are NaN for that reason.
};

// A trained model, which answers queries. Immutable, and so thread-safe.
class Model {
 public:
  // The most rows in one Evaluation, so that it fits in a gRPC message.
  static constexpr int kMaxRows = 32768;

  // Reads a model file. A damaged one gives DataLoss, and one in a newer format FailedPrecondition.
  static absl::StatusOr<std::shared_ptr<const Model>> Load(std::string_view bytes);

  const v1::ModelInfo& info() const;

  // Takes at most kMaxRows. Errors carry an InputError.
  absl::StatusOr<Evaluation> EvaluatePoints(const v1::Table& points, bool extrapolate) const;

  // Hands the grid to `sink` a chunk at a time, and stops at its first error. In physical units
  // the column x is the structure's, and position_x, _y and _z place it in the samples' frame.
  absl::Status EvaluateGrid(const google::protobuf::RepeatedPtrField<v1::GridAxis>& axes,
                            bool extrapolate,
                            const std::function<absl::Status(Evaluation)>& sink) const;

  ~Model();

 private:
  struct State;

  explicit Model(std::unique_ptr<const State> state);

  std::unique_ptr<const State> state_;
};

}  // namespace transect

#endif  // TRANSECT_CORE_MODEL_MODEL_H_
