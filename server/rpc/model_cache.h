#ifndef TRANSECT_SERVER_RPC_MODEL_CACHE_H_
#define TRANSECT_SERVER_RPC_MODEL_CACHE_H_

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace transect {

class Model;

// The most recently used models, by job id. A query that holds a model keeps it alive after it has
// been evicted. Thread-safe.
class ModelCache {
 public:
  explicit ModelCache(std::int64_t capacity_bytes) : capacity_bytes_(capacity_bytes) {}

  // About what a model takes in memory: two copies of its weights, and room to evaluate them.
  static std::int64_t Footprint(std::int64_t file_bytes) { return 2 * file_bytes + (100 << 10); }

  // Null if the model is not here.
  std::shared_ptr<const Model> Find(const std::string& job_id);

  // Evicts others to make room. The newest model stays even if it alone is over the capacity.
  void Insert(const std::string& job_id, std::shared_ptr<const Model> model, std::int64_t bytes);

  std::int64_t bytes() const;

 private:
  struct Entry {
    std::string job_id;
    std::shared_ptr<const Model> model;
    std::int64_t bytes;
  };

  const std::int64_t capacity_bytes_;
  mutable std::mutex mutex_;  // Guards the rest.
  std::list<Entry> entries_;  // The most recently used first.
  std::unordered_map<std::string, std::list<Entry>::iterator> index_;
  std::int64_t bytes_ = 0;
};

}  // namespace transect

#endif  // TRANSECT_SERVER_RPC_MODEL_CACHE_H_
