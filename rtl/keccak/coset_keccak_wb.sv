// The Keccak core as a classic Wishbone slave of 32 bytes, with 32-bit words and word
// addresses. docs/keccak-core.md has the registers.
//
// A request is acknowledged in the next cycle, or, if it needs the sponge, as soon as a
// permutation under way has ended: after 28 cycles at most. Secret: wb_dat_i, wb_dat_o.
module coset_keccak_wb (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [ 2:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o
);
  logic request, absorb, finish, squeeze, needs_sponge, ready, start_q;
  logic [5:0] rate_q;
  logic [31:0] squeezed;

  assign request = wb_cyc_i && wb_stb_i && !wb_ack_o;
  assign absorb = wb_we_i && wb_adr_i == coset_keccak_pkg::Absorb && wb_sel_i[0];
  assign finish = wb_we_i && wb_adr_i == coset_keccak_pkg::Finish;
  assign squeeze = !wb_we_i && wb_adr_i == coset_keccak_pkg::Squeeze;
  assign needs_sponge = absorb || finish || squeeze;

  coset_keccak_core u_core (
      .clk_i,
      .start_i(start_q),
      .rate_i(rate_q),
      .valid_i(request && needs_sponge),
      .ready_o(ready),
      .finish_i(finish),
      .squeeze_i(squeeze),
      .bytes_i(!wb_sel_i[1] ? 2'd0 : !wb_sel_i[2] ? 2'd1 : !wb_sel_i[3] ? 2'd2 : 2'd3),
      .data_i(wb_dat_i),
      .data_o(squeezed)
  );

  logic start;
  assign start = request && wb_we_i && wb_adr_i == coset_keccak_pkg::Start;

  always_ff @(posedge clk_i) begin
    wb_ack_o <= request && !rst_i && (!needs_sponge || (ready && !start_q));
    start_q  <= rst_i || start;
    rate_q   <= start && !rst_i ? wb_dat_i[coset_keccak_pkg::StartRateLow+:6] : '0;
    wb_dat_o <= '0;
    if (request && squeeze && ready) wb_dat_o <= squeezed;
    if (request && !wb_we_i && wb_adr_i == coset_keccak_pkg::Id) begin
      wb_dat_o <= coset_keccak_pkg::Identity;
    end
  end
endmodule
