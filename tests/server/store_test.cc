#include "server/store/store.h"

#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "server/store/folder_lock.h"
#include "tests/server/status_matchers.h"
#include "tests/support/temporary_folder.h"

namespace transect {
namespace {

using absl::StatusCode;

constexpr int kMegabyte = 1 << 20;

class StoreTest : public testing::Test {
 protected:
  void SetUp() override { Reopen(); }

  void Reopen(Journal journal = Journal::kWriteAhead) {
    store_.reset();
    store_ = Store::Open(folder_.path(), journal).value();
  }

  JobRecord Add(const Submission& submission) {
    Upload upload = store_->BeginUpload();
    return store_->AddJob(submission, upload).value();
  }

  // A connection that the store knows nothing of.
  std::unique_ptr<Database> Inspect() const {
    return Database::Open(folder_.path() / "transect.db", Database::Access::kWrite).value();
  }

  std::int64_t Count(const std::string& table) const {
    return Inspect()->QueryInteger("SELECT count(*) FROM " + table).value();
  }

  static void AddMegabytes(Upload& upload, int count) {
    for (int i = 0; i < count; ++i) ASSERT_OK(upload.Add(std::string(kMegabyte, 'a' + i)));
  }

  TemporaryFolder folder_;
  std::unique_ptr<Store> store_;
};

TEST_F(StoreTest, AJobWithItsLossesAndModelSurvivesReopeningUnderEitherJournal) {
  const std::string binary("\0\xff\n", 3);
  const std::string name = "'); DROP TABLE jobs; --";
  JobRecord job = Add({.request_id = "r", .name = name, .settings = binary, .samples = 7});
  job.state = JobState::kSucceeded;
  job.attempts = 2;
  job.lost_attempts = 1;
  job.start_time = job.create_time + std::chrono::seconds(1);
  job.end_time = job.create_time + std::chrono::seconds(2);
  job.progress = {20, 20, 0.25, 0.125};
  job.model_info = binary + "info";
  const std::vector<LossReport> losses = {{10, 20, 1.0, 0.5}, job.progress};
  ASSERT_OK(store_->UpdateJob(job, losses, binary + "model"));

  for (const Journal journal : {Journal::kRollback, Journal::kWriteAhead}) {
    Reopen(journal);
    EXPECT_EQ(store_->FindJob(job.id).value(), job);
    EXPECT_EQ(store_->ReadLosses(job).value(), losses);
    EXPECT_EQ(store_->ReadModel(job).value(), binary + "model");
    EXPECT_EQ(exists(folder_.path() / "transect.db-shm"), journal == Journal::kWriteAhead);
  }
}

TEST_F(StoreTest, ALossThatIsNotANumberIsKeptAsSuch) {
  const JobRecord job = Add({});
  ASSERT_OK(store_->UpdateJob(job, {{{1, 1, std::nan(""), 0}}}));
  EXPECT_TRUE(std::isnan(store_->ReadLosses(job).value().at(0).data_loss));
}

TEST_F(StoreTest, FindsAJobByIdThenNewestNameThenUniquePrefix) {
  const JobRecord older = Add({.name = "sod"});
  const JobRecord newer = Add({.name = "sod"});
  const JobRecord named_as_prefix = Add({.name = older.id.substr(0, 10)});
  Add({.name = older.id});

  EXPECT_EQ(store_->FindJob(older.id).value(), older);
  EXPECT_EQ(store_->FindJob("sod").value(), newer);
  EXPECT_EQ(store_->FindJob(older.id.substr(0, 10)).value(), named_as_prefix);
  EXPECT_EQ(store_->FindJob(older.id.substr(0, 9)).value(), older);
  EXPECT_THAT(store_->FindJob("%").status(), FailsWith(StatusCode::kNotFound, "\"%\""));
  EXPECT_THAT(store_->FindJob("").status(),
              FailsWith(StatusCode::kInvalidArgument, "no job given"));
}

TEST_F(StoreTest, APrefixOfSeveralIdsIsAmbiguous) {
  std::string first_digits;
  char digit = Add({}).id[0];
  for (; first_digits.find(digit) == std::string::npos; digit = Add({}).id[0]) {
    first_digits += digit;
  }
  EXPECT_THAT(store_->FindJob(std::string(1, digit)).status(),
              FailsWith(StatusCode::kInvalidArgument, "ambiguous"));
}

TEST_F(StoreTest, ListsNewestFirstFromAGivenJob) {
  const std::vector<JobRecord> jobs = {Add({}), Add({}), Add({})};
  EXPECT_EQ(store_->ListJobs(std::numeric_limits<std::int64_t>::max(), 2).value(),
            (std::vector{jobs[2], jobs[1]}));
  EXPECT_EQ(store_->ListJobs(jobs[1].number, 2).value(), std::vector{jobs[0]});
}

TEST_F(StoreTest, ALargeUploadIsWrittenAsItComesAndReadBackInOrder) {
  Upload upload = store_->BeginUpload();
  AddMegabytes(upload, 9);
  EXPECT_EQ(Count("input_series"), 8);
  Add({});  // Others can write meanwhile.

  const JobRecord job = store_->AddJob({}, upload).value();
  ASSERT_EQ(store_->CountSeries(job).value(), 9);
  for (int i = 0; i < 9; ++i) {
    EXPECT_TRUE(store_->ReadSeries(job, i).value() == std::string(kMegabyte, 'a' + i));
  }
}

TEST_F(StoreTest, AnAbandonedUploadIsDeletedAndItsSpaceFreedButAClaimedOneStays) {
  {
    Upload claimed = store_->BeginUpload();
    Upload abandoned = store_->BeginUpload();
    AddMegabytes(claimed, 4);
    AddMegabytes(abandoned, 9);
    ASSERT_OK(store_->AddJob({}, claimed).status());
  }
  EXPECT_EQ(Count("inputs"), 1);
  EXPECT_EQ(Count("input_series"), 4);
  Reopen();
  EXPECT_EQ(Count("input_series"), 4);
  EXPECT_LT(store_->BytesOnDisk(), 5 * kMegabyte);
}

TEST_F(StoreTest, AnUploadThatACrashCutShortIsDeletedAtTheNextStart) {
  store_.reset();
  const pid_t child = fork();
  if (child == 0) {
    Reopen();
    Upload upload = store_->BeginUpload();
    AddMegabytes(upload, 4);
    _exit(0);
  }
  waitpid(child, nullptr, 0);
  ASSERT_EQ(Count("input_series"), 4);
  Reopen();
  EXPECT_EQ(Count("inputs"), 0);
  EXPECT_EQ(Count("input_series"), 0);
}

TEST_F(StoreTest, AFailedWriteLeavesNothingBehind) {
  Add({.request_id = "once"});
  Upload upload = store_->BeginUpload();
  ASSERT_OK(upload.Add("series"));
  EXPECT_FALSE(store_->AddJob({.request_id = "once"}, upload).ok());
  EXPECT_EQ(Count("input_series"), 0);
  EXPECT_EQ(Add({}).number, 2);
}

TEST_F(StoreTest, AWriteInProgressNeitherBlocksNorShowsToAReader) {
  const JobRecord job = Add({});
  const std::unique_ptr<Database> writer = Inspect();
  ASSERT_OK(writer->RunScript("BEGIN EXCLUSIVE; UPDATE jobs SET error = 'uncommitted'"));
  EXPECT_EQ(store_->FindJob(job.id).value(), job);
}

TEST_F(StoreTest, TheWriterSyncsFullyAndEnforcesForeignKeys) {
  constexpr int kSynchronousFull = 2;
  const auto pool = ConnectionPool::Open(folder_.path() / "other.db", Journal::kWriteAhead).value();
  const absl::Status orphan = pool->Write([&](Database& database) {
    EXPECT_EQ(database.QueryInteger("PRAGMA synchronous").value(), kSynchronousFull);
    return database.Run("INSERT INTO models VALUES (1, x'00')");
  });
  EXPECT_THAT(orphan, FailsWith(StatusCode::kInternal, "FOREIGN KEY"));
}

TEST_F(StoreTest, ANewerSchemaIsRefused) {
  store_.reset();
  ASSERT_OK(Inspect()->RunScript("PRAGMA user_version = 999"));
  EXPECT_THAT(Store::Open(folder_.path(), Journal::kWriteAhead).status(),
              FailsWith(StatusCode::kFailedPrecondition, "schema version 999"));
}

TEST_F(StoreTest, AFileThatIsNotADatabaseIsRefusedAndLeftAlone) {
  store_.reset();
  const std::string notes(1000, 'x');
  folder_.Write("transect.db", notes);
  EXPECT_THAT(Store::Open(folder_.path(), Journal::kWriteAhead).status(),
              FailsWith(StatusCode::kDataLoss, "transect.db"));
  EXPECT_EQ(folder_.Read("transect.db"), notes);
}

TEST(FolderLockTest, HasOneHolderAtATime) {
  const TemporaryFolder folder;
  auto lock = FolderLock::Acquire(folder.path()).value();
  EXPECT_THAT(FolderLock::Acquire(folder.path()).status(),
              FailsWith(StatusCode::kAlreadyExists, "another transectd"));
  lock.reset();
  ASSERT_OK(FolderLock::Acquire(folder.path()).status());
}

}  // namespace
}  // namespace transect
