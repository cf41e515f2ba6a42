#ifndef TRANSECT_CORE_TRAIN_PAPER_METHOD_H_
#define TRANSECT_CORE_TRAIN_PAPER_METHOD_H_

#include <memory>

#include "core/train/method.h"
#include "core/train/options.h"
#include "core/train/problem.h"

namespace transect {

// The method of Bard and Dorelli (2021), doi:10.3389/fspas.2021.732275: raw coordinates in and
// linear fields out, squared losses, a fixed viscosity, a Latin hypercube that grows in stages,
// then a rate that falls in stages, and the lowest-loss weights kept. It differs in two ways:
// derivatives are exact rather than finite differences, and Bx's residual keeps the term vx div B.
//
// The paper has at most 300 samples; more go in batches, as with the other method.
// A given number of steps shrinks or stretches every stage alike.
std::unique_ptr<Method> PaperMethod(const Problem& problem, const TrainOptions& options);

}  // namespace transect

#endif  // TRANSECT_CORE_TRAIN_PAPER_METHOD_H_
