-- The JIT's settings. Every operator is an inlined call, so traces are far longer than it expects.

if interpret then jit.off() end

jit.opt.start(
  "maxtrace=16000", "maxmcode=16384", "sizemcode=64", "maxrecord=16000", "maxsnap=4000",
  "maxirconst=4000", "maxside=200", "loopunroll=16"
)

-- Compiling an operation costs about as much as interpreting it a hundred times.
jit.opt.start("hotloop=100", "hotexit=200", "tryside=2")
