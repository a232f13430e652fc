// Simulated power traces of an AVR: one point for each instruction, under two models.
//
//   distance  the bits that the instruction flips in the 32 registers and in the byte it stores
//   weight    the bits that are set in its result, be that in registers or in memory
//
// Flags, the stack pointer and return addresses do not count. Only sums over traces are kept.
#ifndef LEAKAGE_H
#define LEAKAGE_H

#include <array>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "sim_avr.h"

// Where an instruction puts its result.
struct Result {
    enum Place : uint8_t {
        kRegisters,
        kPointed,
        kDirect,
        kStack
    };
    Place place = kRegisters;
    uint8_t first = 0; // the register, or the pointer's low register
    uint8_t bytes = 0;
    int8_t displacement = 0;
};

inline Result store_result(unsigned opcode)
{
    const unsigned mode = opcode & 0xF;
    if (mode == 0 || mode == 0xF) {
        return {mode == 0 ? Result::kDirect : Result::kStack, 0, 1};
    }
    const uint8_t pointer = mode >= 0xC ? R_XL : mode >= 8 ? R_YL : R_ZL;
    return {Result::kPointed, pointer, 1, static_cast<int8_t>((mode & 3) == 2 ? -1 : 0)};
}

inline Result result_of(unsigned opcode)
{
    const auto is = [opcode](unsigned mask, unsigned value) { return (opcode & mask) == value; };
    const auto registers = [](unsigned first, uint8_t bytes) {
        return Result{Result::kRegisters, static_cast<uint8_t>(first), bytes};
    };
    const unsigned target = opcode >> 4 & 31;
    if (is(0xFF00, 0x0100)) { // movw
        return registers(2 * (target & 15), 2);
    }
    if (is(0xFE00, 0x0200) || is(0xFC00, 0x9C00)) { // the multiplications
        return registers(0, 2);
    }
    if (is(0xFE00, 0x9600)) { // adiw, sbiw
        return registers(24 + 2 * (target & 3), 2);
    }
    if (is(0xC000, 0x4000) || is(0xF000, 0xE000)) { // sbci, subi, ori, andi; ldi
        return registers(16 + (target & 15), 1);
    }
    if (is(0xFFEF, 0x95C8)) { // lpm and elpm without operands
        return registers(0, 1);
    }
    if (is(0xD200, 0x8200)) { // std
        const unsigned displacement = (opcode & 7) | (opcode >> 7 & 0x18) | (opcode >> 8 & 0x20);
        return {Result::kPointed, static_cast<uint8_t>(is(8, 8) ? R_YL : R_ZL), 1,
                static_cast<int8_t>(displacement)};
    }
    if (is(0xFE00, 0x9200)) { // st, sts, push
        return store_result(opcode);
    }
    const bool is_binary = is(0xE800, 0x0800) || is(0xF000, 0x2000); // sbc to adc; and to mov
    const bool is_unary = is(0xFE08, 0x9400) || is(0xFE0F, 0x940A);  // com to ror; dec
    const bool is_load = is(0xD200, 0x8000) || is(0xFE00, 0x9000) || is(0xF800, 0xB000);
    const bool is_bld = is(0xFE00, 0xF800);
    return is_binary || is_unary || is_load || is_bld ? registers(target, 1) : Result{};
}

class Leakage {
  public:
    Leakage() : results_(1U << 16)
    {
        for (unsigned opcode = 0; opcode < results_.size(); opcode++) {
            results_[opcode] = result_of(opcode);
        }
    }

    void begin(uint8_t group)
    {
        points_ = &groups_[group];
        next_ = 0;
    }

    void end()
    {
        points_ = nullptr;
    }

    [[nodiscard]] bool is_recording() const
    {
        return points_ != nullptr;
    }

    // Runs one instruction and records it. False if the trace has become too long.
    bool step(avr_t *avr)
    {
        const uint32_t address = avr->pc;
        const Result result = results_[word_at(avr->flash + address)];
        const uint8_t *written = avr->data + place_of(result, avr);
        const uint8_t overwritten = *written;
        std::array<uint64_t, 4> before{};
        std::memcpy(before.data(), avr->data, sizeof before);

        avr->run_cycle_count = 0;
        avr_run(avr);
        if (!is_recording()) {
            return true;
        }
        unsigned distance = result.place == Result::kRegisters ? 0 : weight(overwritten ^ *written);
        for (size_t i = 0; i < before.size(); i++) {
            uint64_t after = 0;
            std::memcpy(&after, avr->data + sizeof after * i, sizeof after);
            distance += weight(before[i] ^ after);
        }
        return add(address, distance, weight(word_at(written) & ((1U << 8 * result.bytes) - 1)));
    }

    // For each group: its number and its count of points, then the points; all 32-bit words.
    void save(const std::string &path) const
    {
        std::ofstream file(path, std::ios::binary);
        for (const auto &[group, points] : groups_) {
            const std::array<uint32_t, 2> header = {group, static_cast<uint32_t>(points.size())};
            file.write(reinterpret_cast<const char *>(header.data()), sizeof header);
            file.write(reinterpret_cast<const char *>(points.data()),
                       static_cast<std::streamsize>(points.size() * sizeof(Point)));
        }
    }

    // With at most 24 bits flipped at a point, no sum overflows.
    static constexpr uint32_t kMostTraces = 4'000'000;
    static constexpr size_t kMostPoints = 4'000'000;

  private:
    struct Point {
        uint32_t address; // in the first trace
        uint32_t traces;
        uint32_t strays; // the traces that were at another address
        uint32_t distance, distance_squares;
        uint32_t weight, weight_squares;
    };

    static unsigned weight(uint64_t bits)
    {
        return static_cast<unsigned>(__builtin_popcountll(bits));
    }

    static uint16_t word_at(const uint8_t *bytes)
    {
        return static_cast<uint16_t>(bytes[0] | bytes[1] << 8);
    }

    static uint16_t place_of(const Result &result, const avr_t *avr)
    {
        switch (result.place) {
        case Result::kPointed:
            return static_cast<uint16_t>(word_at(avr->data + result.first) + result.displacement);
        case Result::kDirect:
            return word_at(avr->flash + avr->pc + 2);
        case Result::kStack:
            return word_at(avr->data + R_SPL);
        default:
            return result.first;
        }
    }

    bool add(uint32_t address, unsigned distance, unsigned weight)
    {
        if (next_ == points_->size()) {
            points_->push_back({address, 0, 0, 0, 0, 0, 0});
        }
        Point &point = (*points_)[next_++];
        point.strays += point.address != address ? 1 : 0;
        point.distance += distance;
        point.distance_squares += distance * distance;
        point.weight += weight;
        point.weight_squares += weight * weight;
        return ++point.traces <= kMostTraces && next_ <= kMostPoints;
    }

    std::vector<Result> results_;
    std::map<uint8_t, std::vector<Point>> groups_;
    std::vector<Point> *points_ = nullptr;
    size_t next_ = 0;
};

#endif
