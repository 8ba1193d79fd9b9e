# On Debian or Ubuntu: apt install g++ make pkg-config libgrpc++-dev libprotobuf-dev protobuf-compiler-grpc
BUILD ?= build
PROTOS := ../../protos
NAMES := features control skills
STUBS := $(BUILD)/affordant/v1
OBJECTS := $(NAMES:%=$(STUBS)/%.pb.o) $(STUBS)/skills.grpc.pb.o $(BUILD)/controller.o
CXXFLAGS += -std=c++17 -I$(BUILD) $(shell pkg-config --cflags grpc++ protobuf)

$(BUILD)/controller: $(OBJECTS)
	$(CXX) $^ -o $@ -pthread $(shell pkg-config --libs grpc++ protobuf)

$(BUILD)/controller.o: controller.cc toy_arm.h $(BUILD)/generated
	$(CXX) $(CXXFLAGS) -Wall -c $< -o $@

$(STUBS)/%.o: $(BUILD)/generated
	$(CXX) $(CXXFLAGS) -c $(STUBS)/$*.cc -o $@

$(BUILD)/generated: $(NAMES:%=$(PROTOS)/affordant/v1/%.proto)
	mkdir -p $(BUILD)
	protoc -I$(PROTOS) --cpp_out=$(BUILD) --grpc_out=$(BUILD) \
		--plugin=protoc-gen-grpc=$(shell command -v grpc_cpp_plugin) $^
	touch $@
