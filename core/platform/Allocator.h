#pragma once

// A program that links the core asks the system for huge pages under every block of 16 MB or more
// that its own code allocates, so callers need do nothing. Filling a fresh matrix otherwise costs
// more in page faults than in writes.

namespace shiftlab {

/// Has the allocator keep freed blocks for reuse. Programs call it once, at the start: numerical
/// code frees and allocates megabytes in a loop, and fresh pages cost more than the arithmetic.
void keepFreedMemory();

/// Puts huge pages under the first 60 MB of this thread's heap, where the smaller blocks come from.
/// Page faults there would take a fifth of a short run. Only a thread's first call does anything.
void prepareThreadHeap();

} // namespace shiftlab
