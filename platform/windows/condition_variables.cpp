// MinGW-w64's condition variables can deadlock when a wait times out just as it is notified. The linker puts
// these in their place, under std::condition_variable and std::future too. Each is a count of its
// notifications.
#ifdef __MINGW32__
#include <pthread.h>
#include <windows.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>

namespace {

int wait_for_change(pthread_cond_t* count, pthread_mutex_t* mutex, DWORD milliseconds) {
  pthread_cond_t seen = std::atomic_ref(*count).load();
  ::pthread_mutex_unlock(mutex);
  const bool woken = ::WaitOnAddress(count, &seen, sizeof seen, milliseconds) != 0;
  ::pthread_mutex_lock(mutex);
  return woken ? 0 : ETIMEDOUT;
}

}  // namespace

extern "C" {

int __wrap_pthread_cond_init(pthread_cond_t* count, const pthread_condattr_t* /*attributes*/) {
  *count = {};
  return 0;
}

int __wrap_pthread_cond_destroy(pthread_cond_t* /*count*/) { return 0; }

int __wrap_pthread_cond_broadcast(pthread_cond_t* count) {
  std::atomic_ref(*count).fetch_add(1);
  ::WakeByAddressAll(count);
  return 0;
}

// A waiter must allow for being woken needlessly.
int __wrap_pthread_cond_signal(pthread_cond_t* count) { return __wrap_pthread_cond_broadcast(count); }

int __wrap_pthread_cond_wait(pthread_cond_t* count, pthread_mutex_t* mutex) {
  return wait_for_change(count, mutex, INFINITE);
}

int __wrap_pthread_cond_timedwait(pthread_cond_t* count, pthread_mutex_t* mutex, const timespec* until) {
  namespace chrono = std::chrono;
  const auto left = chrono::seconds(until->tv_sec) + chrono::nanoseconds(until->tv_nsec) -
                    chrono::system_clock::now().time_since_epoch();
  const auto milliseconds =
      std::clamp<long long>(chrono::ceil<chrono::milliseconds>(left).count(), 0, INFINITE - 1);
  return wait_for_change(count, mutex, static_cast<DWORD>(milliseconds));
}
}
#endif
