#pragma once
#include <cstdlib>
inline double knob(const char *name, double usual)
{
    const char *text = std::getenv((std::string("K_") + name).c_str());
    return text ? std::atof(text) : usual;
}
