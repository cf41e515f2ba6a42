#ifndef TRANSECT_CORE_TRAIN_ROBUST_METHOD_H_
#define TRANSECT_CORE_TRAIN_ROBUST_METHOD_H_

#include <memory>

#include "core/train/method.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// Transect's own method, which docs/method.md describes.
std::unique_ptr<Method> RobustMethod(const Problem& problem, const TrainOptions& options);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_ROBUST_METHOD_H_
