# The conda package, for rattler-build. `./run package` builds it.
package:
  name: shiftlab
  version: 0.3.0

source:
  path: .

build:
  number: 0
  script:
    # conda's own flags name a processor, which keeps GCC from inlining into the cloned loops.
    content: |
      cmake -B build -G Ninja -DBUILD_TESTING=OFF -DCMAKE_UNITY_BUILD=ON \
        -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_PREFIX_PATH="$PREFIX" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" \
        -DCMAKE_CXX_FLAGS="-isystem $PREFIX/include"
      cmake --build build --parallel "$CPU_COUNT"
      cmake --install build --strip

requirements:
  build:
    - gxx_linux-64 15.3.*
    - sysroot_linux-64 2.28.*
    - cmake 4.4.*
    - ninja
  host:
    - qt6-main 6.11.*
    - vtk 9.6.*
    - eigen 5.0.*
    - libopencv 4.13.*
    - libboost-devel 1.90.*
    - libmatio 1.5.*
    - libtorch 2.10.* cpu_generic*
    - libblas * *openblas
    - libopenblas * openmp*
    - openblas
    - libgl-devel
    - hdf5
    - icu
    - openssl
    - zlib
    - cli11
    - nlohmann_json
    - fast_float
    - fmt
    - libzip
    - libcurl
    - tomlplusplus 3.3.*
    - xxhash
    - libparquet 24.*
    - liblightgbm 4.7.* cpu*
    - libtiff
    - pugixml
    - onnxruntime-cpp 1.24.* *cpu
  # The host packages add the other libraries. These are the right builds, and what the CMake
  # package looks for.
  run:
    - llvm-openmp
    - libglx
    - libopengl
    - libtorch * cpu_generic*
    - libblas * *openblas
    - libopenblas * openmp*
    - eigen 5.0.*
    - libboost-devel 1.90.*
    - zlib
    - libarrow 24.* *cpu
    - onnxruntime-cpp 1.24.* *cpu
    - liblightgbm 4.7.* cpu*

tests:
  - script:
      - shiftlab-cli run --source example:printed --target example:sketched --method ils --method deep-coral --set deep-coral.steps=5
      - shiftlab -platform offscreen --example --export-view results --out results.csv
      - grep ILS results.csv

about:
  summary: A desktop workbench for domain adaptation
  license: Apache-2.0
  license_file: LICENSE
