#include "server/rpc/model_cache.h"

#include <utility>

namespace transect {

std::shared_ptr<const Model> ModelCache::Find(const std::string& job_id) {
  const std::lock_guard lock(mutex_);
  const auto found = index_.find(job_id);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->model;
}

void ModelCache::Insert(const std::string& job_id, std::shared_ptr<const Model> model,
                        std::int64_t bytes) {
  const std::lock_guard lock(mutex_);
  if (index_.contains(job_id)) return;  // Two queries loaded it at once.
  entries_.push_front({job_id, std::move(model), bytes});
  index_.emplace(job_id, entries_.begin());
  bytes_ += bytes;
  while (bytes_ > capacity_bytes_ && entries_.size() > 1) {
    bytes_ -= entries_.back().bytes;
    index_.erase(entries_.back().job_id);
    entries_.pop_back();
  }
}

std::int64_t ModelCache::bytes() const {
  const std::lock_guard lock(mutex_);
  return bytes_;
}

}  // namespace transect
