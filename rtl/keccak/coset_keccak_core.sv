// A Keccak-f[1600] sponge of one round a cycle, with a rate of 1 to 50 32-bit words.
//
// start_i wipes it and sets the rate, at any time. A request is taken when valid_i and
// ready_o are high. It absorbs the low bytes_i + 1 bytes of data_i; or, with finish_i, pads
// with the suffix in its low byte; or, with squeeze_i, takes the word on data_o.
// A full or spent block is permuted at once, so at rate 50 the sponge is the bare permutation.
//
// Latency: ready_o is low for 1 cycle after a whole word, and 24 more after a whole block.
// Secret: data_i, data_o, the state.
module coset_keccak_core (
    input  logic        clk_i,
    input  logic        start_i,
    input  logic [ 5:0] rate_i,
    input  logic        valid_i,
    output logic        ready_o,
    input  logic        finish_i,
    input  logic        squeeze_i,
    input  logic [ 1:0] bytes_i,
    input  logic [31:0] data_i,
    output logic [31:0] data_o
);
  localparam int Words = 50;
  localparam int Rounds = 24;

  // FIPS 202, algorithm 5: bit j of entry r is bit 2^j - 1 of round r's constant.
  function automatic logic [7*Rounds-1:0] round_constants(input logic [7:0] seed);
    logic [7:0] lfsr;
    lfsr = seed;
    for (int i = 0; i < 7 * Rounds; i++) begin
      round_constants[i] = lfsr[0];
      lfsr = (lfsr << 1) ^ (lfsr[7] ? 8'h71 : 8'h00);
    end
  endfunction

  // FIPS 202, algorithm 2: entry x + 5y is the rotation of that lane.
  function automatic logic [6*25-1:0] rotations(input int first_x);
    int x, y, next_y;
    rotations = '0;
    x = first_x;
    y = 0;
    for (int t = 0; t < 24; t++) begin
      rotations[6*(x+5*y)+:6] = 6'((t + 1) * (t + 2) / 2);
      next_y = (2 * x + 3 * y) % 5;
      x = y;
      y = next_y;
    end
  endfunction

  localparam logic [7*Rounds-1:0] RoundConstants = round_constants(8'h01);
  localparam logic [6*25-1:0] Rotations = rotations(1);

  function automatic logic [63:0] rotated(input logic [63:0] lane, input logic [5:0] distance);
    rotated = (lane << distance) | (lane >> (7'd64 - 7'(distance)));
  endfunction

  // Theta, rho, pi and chi, or zero unless `run`. The gate fits theta's look-up tables and
  // the stored word fits chi's, so the state needs no input multiplexer.
  function automatic logic [1599:0] gated_round(input logic [1599:0] state, input logic run);
    logic [319:0] parities;
    logic [1599:0] moved;
    logic [63:0] effect;
    for (int x = 0; x < 5; x++) begin
      parities[64*x+:64] = state[64*x+:64] ^ state[64*(x+5)+:64] ^ state[64*(x+10)+:64] ^
          state[64*(x+15)+:64] ^ state[64*(x+20)+:64];
    end
    for (int x = 0; x < 5; x++) begin
      effect = parities[64*((x+4)%5)+:64] ^ rotated(parities[64*((x+1)%5)+:64], 6'd1);
      for (int y = 0; y < 5; y++) begin
        moved[64*(y+5*((2*x+3*y)%5))+:64] =
            rotated((state[64*(x+5*y)+:64] ^ effect) & {64{run}}, Rotations[6*(x+5*y)+:6]);
      end
    end
    for (int x = 0; x < 5; x++) begin
      for (int y = 0; y < 5; y++) begin
        gated_round[64*(x+5*y)+:64] = moved[64*(x+5*y)+:64] ^
            (~moved[64*((x+1)%5+5*y)+:64] & moved[64*((x+2)%5+5*y)+:64]);
      end
    end
  endfunction

  logic [1599:0] state_q;
  logic [31:0] store_data_q;  // zero except while storing
  logic [23:0] pending_q;  // bytes short of a word
  logic [6:0] constant_q;
  logic [5:0] word_q, last_word_q;
  logic [4:0] round_q;
  logic [1:0] pending_bytes_q;
  logic storing_q, padding_q, closing_q, running_q, block_ends;

  logic [31:0] selected;
  logic [55:0] joined;
  logic [2:0] joined_bytes;
  logic [1:0] bytes;

  assign bytes = finish_i ? '0 : bytes_i;
  assign selected = data_i & (32'hFFFF_FFFF >> {~bytes, 3'b0});
  assign joined = 56'(pending_q) | (56'(selected) << {pending_bytes_q, 3'b0});
  assign joined_bytes = 3'(pending_bytes_q) + 3'(bytes) + 3'd1;
  assign ready_o = !storing_q && !closing_q && !running_q;
  assign block_ends = word_q == last_word_q;

  logic [2047:0] readable;
  assign readable = {{32 * (64 - Words) {1'bx}}, state_q};
  assign data_o   = readable[{word_q, 5'b0}+:32];

  always_ff @(posedge clk_i) begin
    storing_q <= 1'b0;
    store_data_q <= '0;
    constant_q <= '0;
    if (start_i) begin
      last_word_q <= rate_i == '0 || rate_i > 6'(Words) ? 6'(Words - 1) : rate_i - 1'b1;
      {word_q, round_q, pending_q, pending_bytes_q, padding_q, closing_q, running_q} <= '0;
    end else if (running_q) begin
      if (round_q >= 5'(Rounds)) begin
        running_q <= 1'b0;
        round_q   <= '0;
      end else begin
        constant_q <= RoundConstants[7*round_q+:7];
        round_q <= round_q + 1'b1;
      end
    end else if (padding_q) begin
      {padding_q, closing_q} <= 2'b01;
      word_q <= last_word_q;
    end else if (closing_q) begin
      {closing_q, storing_q} <= 2'b01;
      store_data_q <= data_o ^ 32'h8000_0000;
    end else if (storing_q || (valid_i && squeeze_i)) begin
      word_q <= block_ends ? '0 : word_q + 1'b1;
      if (block_ends) begin
        running_q <= 1'b1;
        constant_q <= RoundConstants[6:0];
        round_q <= 5'd1;
      end
    end else if (valid_i) begin
      padding_q <= finish_i;
      if (finish_i || joined_bytes[2]) begin
        storing_q <= 1'b1;
        store_data_q <= data_o ^ joined[31:0];
      end
      pending_q <= finish_i || joined_bytes[2] ? joined[55:32] : joined[23:0];
      pending_bytes_q <= finish_i ? '0 : joined_bytes[1:0];
    end
  end

  always_ff @(posedge clk_i) begin
    logic [1599:0] next;
    next = 'x;
    if (start_i) begin
      state_q <= '0;
    end else if (running_q || storing_q) begin
      next = gated_round(state_q, running_q) ^ {Words{store_data_q}};
      for (int j = 0; j < 7; j++) next[2**j-1] = next[2**j-1] ^ constant_q[j];
      for (int w = 0; w < Words; w++) begin
        if (running_q || word_q == 6'(w)) state_q[32*w+:32] <= next[32*w+:32];
      end
    end
  end
endmodule
