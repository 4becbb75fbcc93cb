// Mesa's driver is unloaded at exit, and LeakSanitizer then takes its caches for leaks.
extern "C" int dlclose(void * /*library*/)
{
    return 0;
}
