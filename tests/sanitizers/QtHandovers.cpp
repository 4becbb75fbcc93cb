// Qt's own locks are invisible to ThreadSanitizer, since Qt is not built with it. This tells it of
// the two hand-overs that Qt orders: work to a pool's thread, and a queued call to its receiver.
#include <QCoreApplication>
#include <QRunnable>

// NOLINTBEGIN(readability-identifier-naming): the linker and the sanitizer choose these names.
extern "C" {
void __tsan_acquire(void *address);
void __tsan_release(void *address);
}

#define START(prefix) prefix##_ZN11QThreadPool5startEP9QRunnablei
// clang-format off
#define INVOKE(prefix) prefix##_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeExPKPKvPKPKcPKPKNS2_18QMetaTypeInterfaceE
// clang-format on

namespace {

struct HandedWork : QRunnable
{
    std::unique_ptr<QRunnable> work;

    void run() override
    {
        __tsan_acquire(this);
        work->run();
    }
};

struct CallWatcher : QObject
{
    using QObject::QObject;

    bool eventFilter(QObject *receiver, QEvent *event) override
    {
        if (event->type() == QEvent::MetaCall)
            __tsan_acquire(receiver);
        return false;
    }
};

void watchCalls()
{
    qApp->installEventFilter(new CallWatcher(qApp));
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(watchCalls)

extern "C" {

void START(__real_)(void *, QRunnable *, int);
bool INVOKE(__real_)(void *, void *, int, qsizetype, void *, void *, void *);

void START(__wrap_)(void *pool, QRunnable *work, int priority)
{
    auto *handed = new HandedWork;
    handed->work.reset(work);
    __tsan_release(handed);
    START(__real_)(pool, handed, priority);
}

bool INVOKE(__wrap_)(void *receiver, void *slot, int type, qsizetype count, void *values,
                     void *names, void *types)
{
    __tsan_release(receiver);
    return INVOKE(__real_)(receiver, slot, type, count, values, names, types);
}
}
// NOLINTEND(readability-identifier-naming)
