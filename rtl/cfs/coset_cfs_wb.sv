// The CFS engine as a classic Wishbone slave of 256 bytes, with 32-bit words and word addresses.
// docs/cfs-engine.md has the registers.
//
// Every request is acknowledged in the next cycle. A write that the engine cannot take, or that
// lacks a byte select, is dropped and sets STATUS.REFUSED. Secret: wb_dat_i.
module coset_cfs_wb #(
    parameter int Degree = 20,
    parameter logic [Degree:0] Modulus = 'h100009,
    parameter int T = 8,
    parameter int Multipliers = T * (T / 2)
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [ 5:0] wb_adr_i,
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic [31:0] wb_dat_o,
    output logic        wb_ack_o,
    output logic        busy_o     // STATUS.BUSY, for an interrupt
);
  if (T > 16) begin : g_bad_t
    $error("coset_cfs_wb: need T <= 16");
  end

  // Writes are registered, which keeps the bus's decoder off the core's paths.
  logic request, write_q, whole_q, refused_q, two_guesses_q, idle, found;
  logic [5:0] addr_q;
  logic [31:0] data_q, first_q, end_q, attempt;
  logic [T*Degree-1:0] goppa_q;
  logic [2*T*Degree-1:0] syndrome_q;
  logic [2*Degree-1:0] offsets_q;

  assign request = wb_cyc_i && wb_stb_i && !wb_ack_o;

  logic [1:0] op;
  logic to_command, to_operand, wipe, start, store, unused_result_valid;

  function automatic logic is_in(input logic [5:0] address, input logic [5:0] base, input int words);
    is_in = address >= base && 32'(address) < 32'(base) + words;
  endfunction

  assign op = data_q[coset_cfs_pkg::CommandOpLow+:2];
  assign to_command = write_q && whole_q && addr_q == coset_cfs_pkg::Command;
  assign to_operand = addr_q == coset_cfs_pkg::First || addr_q == coset_cfs_pkg::End
      || is_in(addr_q, coset_cfs_pkg::Offset, 2) || is_in(addr_q, coset_cfs_pkg::Goppa, T)
      || is_in(addr_q, coset_cfs_pkg::Syndrome, 2 * T);
  assign wipe = rst_i || (to_command && op == coset_cfs_pkg::OpWipe);
  assign start = to_command && idle
      && (op == coset_cfs_pkg::OpOneGuess || op == coset_cfs_pkg::OpTwoGuesses);
  assign store = write_q && whole_q && idle && to_operand;
  assign busy_o = !idle;

  coset_cfs_core #(Degree, Modulus, T, Multipliers) u_core (
      .clk_i,
      .clear_i(wipe),
      .job_valid_i(start),
      .job_ready_o(idle),
      .goppa_i(goppa_q),
      .syndrome_i(syndrome_q),
      .offsets_i(offsets_q),
      .two_guesses_i(two_guesses_q),
      .first_i(first_q),
      .end_i(end_q),
      .result_valid_o(unused_result_valid),
      .result_ready_i(1'b1),
      .found_o(found),
      .attempt_o(attempt)
  );

  always_ff @(posedge clk_i) begin
    if (wipe) begin
      {goppa_q, syndrome_q, offsets_q, first_q, end_q, two_guesses_q, refused_q} <= '0;
    end else if (start) begin
      two_guesses_q <= op == coset_cfs_pkg::OpTwoGuesses;
    end else if (store) begin
      if (addr_q == coset_cfs_pkg::First) first_q <= data_q;
      if (addr_q == coset_cfs_pkg::End) end_q <= data_q;
      for (int i = 0; i < 2; i++) begin
        if (addr_q == coset_cfs_pkg::Offset + 6'(i)) offsets_q[i*Degree+:Degree] <= Degree'(data_q);
      end
      for (int i = 0; i < T; i++) begin
        if (addr_q == coset_cfs_pkg::Goppa + 6'(i)) goppa_q[i*Degree+:Degree] <= Degree'(data_q);
      end
      for (int i = 0; i < 2 * T; i++) begin
        if (addr_q == coset_cfs_pkg::Syndrome + 6'(i)) begin
          syndrome_q[i*Degree+:Degree] <= Degree'(data_q);
        end
      end
    end else if (write_q) begin
      refused_q <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    wb_ack_o <= request && !rst_i;
    write_q <= request && wb_we_i && !rst_i;
    whole_q <= &wb_sel_i;
    addr_q <= wb_adr_i;
    data_q <= request && wb_we_i ? wb_dat_i : '0;

    wb_dat_o <= '0;
    if (request && !wb_we_i) begin
      case (wb_adr_i)
        coset_cfs_pkg::Id: wb_dat_o <= coset_cfs_pkg::Identity;
        coset_cfs_pkg::Field: wb_dat_o <= 32'(Modulus);
        coset_cfs_pkg::Shape: begin
          wb_dat_o[coset_cfs_pkg::ShapeTLow+:8] <= 8'(T);
          wb_dat_o[coset_cfs_pkg::ShapeMultipliersLow+:8] <= 8'(Multipliers);
        end
        coset_cfs_pkg::Status: begin
          wb_dat_o[coset_cfs_pkg::StatusBusyLow] <= busy_o;
          wb_dat_o[coset_cfs_pkg::StatusFoundLow] <= found;
          wb_dat_o[coset_cfs_pkg::StatusRefusedLow] <= refused_q;
        end
        coset_cfs_pkg::Attempt: wb_dat_o <= attempt;
        default: ;
      endcase
    end
  end
endmodule
