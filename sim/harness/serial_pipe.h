// A serial port's bytes, buffered on their way from standard input and to standard output.
#ifndef SERIAL_PIPE_H
#define SERIAL_PIPE_H

#include <array>
#include <cstdint>
#include <poll.h>
#include <unistd.h>
#include <vector>

class SerialPipe {
  public:
    // Verilator prints its own messages to standard output, so they are sent to standard error.
    SerialPipe() : output_file_(dup(STDOUT_FILENO))
    {
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }

    [[nodiscard]] bool has_input() const
    {
        return taken_ < received_;
    }

    [[nodiscard]] uint8_t next_input() const
    {
        return input_.at(taken_);
    }

    void drop_input()
    {
        taken_++;
    }

    void put(uint8_t byte)
    {
        output_.push_back(byte);
    }

    // Sends the output and fetches input, waiting for it if asked. False once the host has gone.
    bool exchange(bool wait)
    {
        for (size_t sent = 0; sent < output_.size();) {
            const ssize_t count = write(output_file_, &output_.at(sent), output_.size() - sent);
            if (count <= 0) {
                return false;
            }
            sent += static_cast<size_t>(count);
        }
        output_.clear();

        pollfd source = {STDIN_FILENO, POLLIN, 0};
        if (has_input() || poll(&source, 1, wait ? -1 : 0) <= 0) {
            return true;
        }
        const ssize_t count = read(STDIN_FILENO, input_.data(), input_.size());
        taken_ = 0;
        received_ = count > 0 ? static_cast<size_t>(count) : 0;
        return count > 0;
    }

  private:
    int output_file_;
    std::vector<uint8_t> output_;
    std::array<uint8_t, 4096> input_{};
    size_t taken_ = 0;
    size_t received_ = 0;
};

#endif
